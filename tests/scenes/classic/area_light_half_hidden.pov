// expect: mean 0.5 0.5 0.5
// The edge of the box lies under the middle of the light.
#version 3.7;
#include "stage.inc"
Floor_Spot()
light_source { 9 * y, rgb 1 area_light 2 * x, 2 * z, 8, 8 }
box { <0, 4, -5>, 5 }
