// expect: white
// A slab shifts a ray that comes at 45 degrees to x = 1 + 2 * tan(asin(sin(45) / 1.5)), if it leaves the glass.
#version 3.7;
#include "stage.inc"
Ray(<-1, 0, -1>, 0)
box { <2.05, -1, 3>, <2.09, 1, 3.001> finish { Glow } }
#default { texture { pigment { rgbt 1 } finish { diffuse 0 ior 1.5 } } }
merge { box { <-9, -9, 0>, <9, 9, 1.5> } box { <-9, -9, 1>, <9, 9, 2> texture {} } }
