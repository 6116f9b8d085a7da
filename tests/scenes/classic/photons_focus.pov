// expect: mean 0.4 0.4 0.4 0.03
// Halfway to the focus of a lens, its beam is four times as bright.
#version 3.7;
#include "stage.inc"
global_settings { photons { spacing 0.02 } }
camera { orthographic location 0.1 * y direction -y right 0.2 * x up 0.15 * z }
plane { y, 0 }
light_source { 99 * y, rgb 0.1 parallel point_at 0 }
intersection {
  sphere { -9.98 * y, 10 } plane { -y, 0 } translate 10 * y
  texture { Clear } interior { ior 1.5 } photons { target refraction on }
}
