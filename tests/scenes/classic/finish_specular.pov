// expect: mean 0.521 0.521 0.521
// 0.8 × cos⁵⁰ 7.5°
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
Sun(30)
plane { y, 0 finish { diffuse 0 specular 0.8 roughness 0.02 } }
