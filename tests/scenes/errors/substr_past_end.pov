// expect: error 6
// message: cannot take 3 characters
// A part must lie inside its string.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare S = substr("abc", 2, 3);
