// expect: error 5
// message: turns
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Wrong = function { sum(I, 1, 1e15, x*I) }
