// expect: error 6
// message: expected a float, found a vector
// A value of the wrong kind.
#version 3.7;
global_settings { assumed_gamma 1 }
sphere { 0, <1,2,3> }
