// expect: ok
// Components add up, however many overlap and however their sizes differ.
#version 3.7;
#include "checks.inc"
// With a quarter of the strength for a threshold, the surface is at this share of the radius.
#declare Q = sqrt(0.5);
Hits(blob { threshold 0.5 component 2, 3, x }, 9 * x, -x, (1 + 3 * Q) * x, x)
Hits(blob { sphere { 0, 1, strength 4 scale <1, 2, 1> } hierarchy off sturm }, 9 * y, -y, 2 * Q * y, y)

#declare Rod = blob { cylinder { 0, 2 * z, 1, 4 } }
#for (Z, 0, 2) Hits(Rod, <9, 0, Z>, -x, <Q, 0, Z>, x) #end
Hits(Rod, 9 * z, -z, (2 + Q) * z, z)
Hits(Rod, z, -z, -Q * z, -z)
Spans(Rod, <-1, -1, -1>, <1, 1, 3>)

Hits(blob { #for (I, 1, 2000) sphere { 0, 1, 4 / 2000 } #end }, 9 * x, -x, Q * x, x)
Hits(blob { sphere { 0, 1, 4 } sphere { 0.99 * x, 1e-5, -1 } }, 9 * x, -x, Q * x, x)
Holds(blob { sphere { 0, 1, 4 } sphere { 0, 0.5, -4 } }, 0 * x, false)
