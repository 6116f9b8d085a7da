// expect: mean 0.25 0.25 0.25
// A wall from 0° to 45° of 180°.
#version 3.7;
#include "stage.inc"
camera { panoramic right x }
box { <0, -900, 1>, <1, 900, 1.001> finish { Glow } }
