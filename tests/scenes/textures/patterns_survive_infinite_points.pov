// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#macro Wild() warp { black_hole 0, 9 strength -1e308 } scale 1e-100 turbulence 1e308 #end
plane { -z, -2
  texture { pigment { image_map { png "alpha.png" interpolate 3 } Wild() } normal { bump_map { gif "indexed.gif" } Wild() } }
  texture { pigment { tiling 25 color_map { [0 rgbt 0.5] [1 rgbt 1] } Wild() } normal { pavement Wild() } }
  texture { pigment { crackle color_map { [0 rgbt 0.5] [1 rgbt 1] } Wild() } normal { tiling 7 Wild() } }
}
