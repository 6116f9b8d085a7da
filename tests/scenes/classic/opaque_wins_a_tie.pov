// expect: mean 0.5 0.5 0.5
// Of two surfaces in one place, the clear one does not hide the other. In POV-Ray either may win.
#version 3.7;
#include "stage.inc"
camera { location -3 * z angle 10 }
box { <-1, -1, 0>, 1 texture { Clear } }
plane { -z, 0 pigment { rgb 0.5 } finish { Glow } }
