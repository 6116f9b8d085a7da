// expect: mean 0.5 0 0
// Only the red light has its window in the way.
#version 3.7;
#include "stage.inc"
Floor_Spot()
light_source { 9 * y, red 0.5 projected_through { sphere { 3 * y, 1 } } }
light_source { 9 * y, green 0.5 projected_through { sphere { <3, 3, 0>, 1 } } }
