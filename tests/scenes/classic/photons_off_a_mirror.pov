// expect: mean 0.424 0.424 0.424 0.015
// The light arrives twice at 45°, once at half strength.
#version 3.7;
#include "stage.inc"
global_settings { photons { spacing 0.02 } }
camera { orthographic location 0.1 * y direction -y right 0.4 * x up 0.3 * z }
plane { y, 0 }
light_source { <-70, 70, 0>, rgb 0.4 }
box { <1, 0.5, -0.5>, <1.1, 1.5, 0.5> finish { diffuse 0 reflection 0.5 } photons { target reflection on } }
