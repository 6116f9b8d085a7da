// expect: white
// An inlay that is flush with a board, in a board that is flush with a wall. In POV-Ray they speckle each other.
#version 3.7;
#include "stage.inc"
camera { location <1, 2, -9> look_at 0 angle 5 }
plane { -z, 0 pigment { rgb 0 } rotate 20 * y }
box { <-7, -7, 0>, 7 pigment { rgb 0 } rotate 20 * y }
box { <-1, -1, 0>, 1 finish { Glow } rotate 20 * y }
box { <-5, -5, 0>, 5 pigment { rgb 0 } rotate 20 * y }
