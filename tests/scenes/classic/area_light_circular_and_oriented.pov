// expect: mean 0.5 0.5 0.5
// A disc that faces the point is half hidden too, whatever its axes.
#version 3.7;
#include "stage.inc"
Floor_Spot()
light_source { 9 * y, rgb 1 area_light 2 * y, 2 * z, 8, 8 adaptive 1 circular orient }
box { <0, 4, -5>, 5 }
