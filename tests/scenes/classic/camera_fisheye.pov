// expect: mean 0.196 0.196 0.196
// Of a 180° circle as wide as the picture, the ball fills the middle 90°: π / 16.
#version 3.7;
#include "stage.inc"
camera { fisheye right x up y angle 180 }
sphere { z, sqrt(0.5) finish { Glow } }
