// expect: mean 0.577 0.577 0.577
// Each corner of the light is at a cosine of 1 / √3.
#version 3.7;
#include "stage.inc"
Floor_Spot()
light_source { y, rgb 1 area_light 2 * x, 2 * z, 2, 2 area_illumination }
