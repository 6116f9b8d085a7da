// expect: mean 0.4 0.4 0.4
// 2 / (1 + (4 / 2)²)
#version 3.7;
#include "stage.inc"
Floor_Spot()
light_source { 4 * y, rgb 1 fade_distance 2 fade_power 2 }
