// expect: mean 0.169 0.169 0.169
// 0.1 + 0.8 × (1 - cos 45°)²
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
background { rgb 1 }
plane { y, 0 finish { reflection { 0.1, 0.9 falloff 2 } } }
