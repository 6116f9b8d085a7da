// expect: mean 1 0.368 0.368
// exp(-1) of the wall is left.
#version 3.7;
#include "stage.inc"
Ray(0, z)
plane { -z, -4 finish { Glow } }
fog { red 1 distance 4 }
