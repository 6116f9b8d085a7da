// expect: error 5
// message: need 'hypercomplex'
#version 3.7;
global_settings { assumed_gamma 1 }
julia_fractal { <0.1, 0.2, 0.3, 0.4> sin }
