// expect: mean 0.75 0.75 0.75 0.015
// A quarter of a turning plate hides the light for a quarter of the time.
#version 3.7;
#include "stage.inc"
camera { location <3, 0.1, -0.1> look_at 3 * x angle 0.01 shutter 0, 1 }
plane { y, 0 }
light_source { <3, 99, 0>, rgb 1 }
box { y, <9, 2, 9> motion { rotate 360 * y } }
