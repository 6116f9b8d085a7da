// expect: mean 0.5 0.125 0 0.025
// They carry the direct light that the pane would let through.
#version 3.7;
#include "stage.inc"
global_settings { photons { spacing 0.02 } }
camera { orthographic location 0.1 * y direction -y right 0.4 * x up 0.3 * z }
plane { y, 0 }
light_source { 99 * y, rgb 0.5 }
box { <-0.5, 1, -0.5>, <0.5, 1.1, 0.5> pigment { rgbf <1, 0.5, 0, 1> } photons { target refraction on } }
