// expect: mean 0.32 0.32 0.32
// As media_scatter, from more beams than are listed one by one.
#version 3.7;
#include "stage.inc"
Ray(-5 * z, 0)
#for (I, 1, 50)
  light_source { 1000 * y, rgb 1 / 50 spotlight point_at 0 radius 5 falloff 6 tightness 0 }
  light_source { 1000 * y, rgb 1 spotlight point_at 500 * x radius 1 falloff 2 }
#end
box { -1, 1 hollow texture { Clear } interior { media { scattering { 4, 0.2 extinction 0 } } } }
