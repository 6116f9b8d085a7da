// expect: error 6
// message: expected ';'
// The error is where the semicolon belongs.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare A = 1
#declare B = 2;
