// expect: mean 0.456 0.456 0.456
// Straight up through a density of 1 / (1 + y²): exp(-atan 1).
#version 3.7;
#include "stage.inc"
camera { direction 1000 * y up z }
plane { -y, -1 finish { Glow } }
fog { rgb 0 distance 1 fog_type 2 fog_alt 1 }
