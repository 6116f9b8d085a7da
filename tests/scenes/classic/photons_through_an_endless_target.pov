// expect: mean 0.5 0.25 0 0.025
#version 3.7;
#include "stage.inc"
global_settings { photons { spacing 0.05 } }
camera { orthographic location 0.1 * y direction -y right 0.4 * x up 0.3 * z }
plane { y, 0 }
light_source { 3 * y, rgb 0.5 }
plane { -y, -1 pigment { rgbf <1, 0.5, 0, 1> } photons { target refraction on } }
