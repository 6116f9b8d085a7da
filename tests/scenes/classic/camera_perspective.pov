// expect: mean 0.25 0.25 0.25
// At 90° the view is 2 by 1.5 at a distance of 1, and the card covers a quarter.
#version 3.7;
#include "stage.inc"
camera { angle 90 right 4 / 3 * x }
box { <-0.5, -0.375, 1>, <0.5, 0.375, 1.001> finish { Glow } }
