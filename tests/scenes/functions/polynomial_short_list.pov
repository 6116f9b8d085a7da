// expect: error 5
// message: needs a list of 20 coefficients
#version 3.7;
global_settings { assumed_gamma 1 }
cubic { <1, 0, 0, 0, 1, 0, 0, 1, 0, -25> }
