// expect: mean 0.25 0.25 0.25
// The upper right quarter of all directions.
#version 3.7;
#include "stage.inc"
camera { spherical angle 360, 180 }
box { <0.0001, 0.0001, -900>, 900 finish { Glow } }
