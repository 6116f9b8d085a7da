// expect: ok
// Rays along the axis, level with a joint, or almost level, all meet a lathe.
#version 3.7;
#include "checks.inc"
#declare Can = lathe { 5, <0, 0>, <1, 0>, <1, 1>, <1, 2>, <0, 2> }
Hits(Can, 5 * y, -y, 2 * y, y)
Hits(Can, -5 * y, y, 0 * y, -y)
Hits(Can, <5, 1, 0>, -x, <1, 1, 0>, x)
#for (Power, 1, 14)
  #declare Slope = pow(10, -Power);
  Hits(Can, <5, 0.5 + 4 * Slope, 0>, <-1, -Slope, 0>, <1, 0.5, 0>, x)
  Hits(Can, <5, 1 + 4.5 * Slope, 0>, <-1, -Slope, 0>, <1, 1 + Slope / 2, 0>, x)
#end
