// expect: mean 0.5 0.5 0.5 0.03
// An evenly lit slab is as bright as a plain diffuse one. POV-Ray differs.
#version 3.7;
#include "stage.inc"
global_settings { mm_per_unit 1 subsurface { samples 100, 10 } }
Ray(<0, 1, -1>, 0)
Sun(0)
box { <-99, -99, -99>, <99, 0, 99> finish { diffuse 0.5 subsurface { translucency 0.1 } } interior { ior 1.3 } }
