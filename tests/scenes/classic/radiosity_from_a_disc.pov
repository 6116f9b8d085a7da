// expect: mean 0.5 0.25 0 0.015
// A disc as wide as it is high fills sin² 45° of the sky.
#version 3.7;
#include "stage.inc"
global_settings { radiosity { count 400 } }
Floor_Spot()
disc { y, y, 1 pigment { rgb <1, 0.5, 0> } finish { Glow } }
