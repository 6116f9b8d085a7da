// expect: mean 0.535 0.535 0.535
// The floor shows its z, which is tan(asin(sin 45° / 1.5)).
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
box { <-5, -2, -5>, <5, 0, 5> texture { Clear } interior { ior 1.5 } }
disc { -y, y, 2 pigment { gradient z } finish { Glow } }
