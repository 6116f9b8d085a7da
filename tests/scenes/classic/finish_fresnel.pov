// expect: mean 0.4 0.4 0.4
// Glass reflects 4% head on.
#version 3.7;
#include "stage.inc"
Ray(-z, 0)
background { rgb 10 }
plane { -z, 0 finish { reflection { 0, 1 fresnel } } interior { ior 1.5 } }
