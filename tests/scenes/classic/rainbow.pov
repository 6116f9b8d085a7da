// expect: mean 0.25 0 0
// 39° from its direction is a quarter of the way across.
#version 3.7;
#include "stage.inc"
Ray(0, vrotate(z, -39 * x))
rainbow { direction z angle 40 width 4 distance 1 color_map { [0 rgb 0] [1 red 1] } }
