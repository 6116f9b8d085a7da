// expect: mean 1 0.25 0.64
// Once at each surface of the ball.
#version 3.7;
#include "stage.inc"
Floor_Spot()
Sun(0)
sphere { 3 * y, 1 pigment { rgbf <1, 0.5, 0.8, 1> } }
