// expect: mean 0.25 0 0.75
// The last pigment lies on top.
#version 3.7;
#include "stage.inc"
sky_sphere { pigment { blue 1 } pigment { red 1 transmit 0.75 } }
