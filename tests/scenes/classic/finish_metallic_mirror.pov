// expect: mean 0.5 0.257 0.013
// At 45° a metal keeps 97.4% of its tint.
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
background { rgb 1 }
plane { y, 0 pigment { rgb <1, 0.5, 0> } finish { reflection { 0.5 metallic } } }
