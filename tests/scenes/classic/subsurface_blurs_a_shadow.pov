// expect: mean 0.25 0.25 0.25 0.03
// On the edge of a shadow, half the light arrives. POV-Ray differs.
#version 3.7;
#include "stage.inc"
global_settings { mm_per_unit 1 subsurface { samples 100, 10 } }
Ray(<0, 1, -1>, 0.001 * x)
Sun(0)
box { <0, 4, -9>, 9 }
box { <-99, -99, -99>, <99, 0, 99> finish { diffuse 0.5 subsurface { translucency 0.1 } } interior { ior 1.3 } }
