// expect: mean 0.479 0.366 0.006
// The value was measured from POV-Ray.
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
box { <-5, -2, -5>, <5, 0, 5> texture { Clear } interior { ior 1.5 dispersion 1.1 dispersion_samples 12 } }
// A strip that only the less bent half of the spectrum reaches.
box { <-1, -1.001, 0.5345>, <1, -1, 2> pigment { rgb 0.5 } finish { Glow } }
