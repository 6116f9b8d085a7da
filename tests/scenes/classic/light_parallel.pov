// expect: mean 0.8 0.8 0.8
// The cosine is that of the axis, wherever the light stands.
#version 3.7;
#include "stage.inc"
Floor_Spot()
light_source { <50, 4, 3>, rgb 1 parallel point_at 50 * x }
