// expect: mean 0.8 0.8 0.8
// 0.4 × (brilliance + 1) / 2
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
Sun(0)
plane { y, 0 finish { diffuse albedo 0.4 brilliance 3 } }
