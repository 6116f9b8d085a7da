// expect: mean 0.25 0.25 0.25
// Each of two mirrors takes the square root of what it sees: of 1/256, then of 1/16.
#version 3.7;
#include "stage.inc"
Ray(-z, 0)
background { rgb 1 / 256 }
#declare Root = texture { finish { diffuse 0 reflection { 1 exponent 2 } } }
disc { 0, <1, 0, -1>, 0.5 texture { Root } }
disc { 2 * x, <-1, 1, 0>, 0.5 texture { Root } }
