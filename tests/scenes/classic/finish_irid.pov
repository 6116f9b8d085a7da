// expect: mean 0.251 0.362 0.44
// 0.5 × (1 + 0.5 cos(2π × 0.2 × (1 + cos 45°) / wavelength))
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
Sun(0)
plane { y, 0 finish { diffuse 0.5 irid { 0.5 thickness 0.2 } } }
