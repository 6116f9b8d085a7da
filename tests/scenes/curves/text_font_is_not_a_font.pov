// expect: error 4
// message: is not a TrueType or OpenType font
#version 3.7;
text { ttf "checks.inc" "Hello" 1, 0 }
