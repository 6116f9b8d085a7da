// expect: mean 0.5 0.5 0.5
// Neither light is blocked.
#version 3.7;
#include "stage.inc"
Floor_Spot()
light_source { 9 * y, rgb 0.2 shadowless }
light_source { 3 * y, rgb 0.3 looks_like { sphere { 0, 1 } } }
sphere { 6 * y, 1 }
