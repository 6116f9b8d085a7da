// expect: mean 0.2 0.2 0.2
// 0.8 × cos² 60°
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
Sun(60)
plane { y, 0 finish { diffuse 0.8 brilliance 2 } }
