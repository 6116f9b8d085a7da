// expect: mean 0.25 0.25 0.25
// A wall from 0° to 45° of 180°.
#version 3.7;
#include "stage.inc"
camera { cylinder 1 angle 180 }
box { <0, -9, 1>, <1, 9, 1.001> finish { Glow } }
