// expect: mean 0 0.5 0
// A group has its own lights alone.
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
light_source { y, red 0.5 }
light_group { light_source { y, green 0.5 } plane { y, 0 } }
light_group { light_source { y, blue 0.5 } sphere { 9 * x, 1 } }
