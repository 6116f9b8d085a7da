// expect: error 6
// message: 'size' is a reserved word
// A reserved word cannot be declared.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare size = 1;
