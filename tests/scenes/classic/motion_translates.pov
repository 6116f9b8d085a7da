// expect: mean 0.25 0.25 0.25 0.015
// The box, 1 wide, moves by 4.
#version 3.7;
#include "stage.inc"
camera { angle 0.01 shutter 0, 1 }
box { <-2, -1, 5>, <-1, 1, 6> finish { Glow } motion { translate 4 * x } }
