// expect: mean 0.4 0.4 0.4
// 0.8 × cos²⁰ 15°, in the colour of the light
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
Sun(30)
plane { y, 0 pigment { red 1 } finish { diffuse 0 phong 0.8 phong_size 20 } }
