// expect: error 3
// message: it comes with #include "colors.inc"
sphere { 0, 1 pigment { color Red } }
