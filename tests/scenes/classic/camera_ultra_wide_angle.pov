// expect: mean 0.25 0.25 0.25
// At 120°, the wall starts where sin a / cos a = tan 30°.
#version 3.7;
#include "stage.inc"
camera { ultra_wide_angle angle 120 up 0.001 * y }
box { <tan(pi / 6), -9, 1>, <9, 9, 1.001> finish { Glow } }
