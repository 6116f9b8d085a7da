// expect: error 6
// message: 'sqrt' is not defined for -1
// A value outside a domain.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare A = sqrt(-1);
