// expect: error 7
// message: division by zero
// options: --strict
// --strict makes a warning an error.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare A = 1/0;
