// expect: white
#version 3.7;
#include "stage.inc"
Ray(-9 * z, 0)
difference { box { -1, 1 pigment { rgb 0 } } sphere { -z, 0.5 no_image finish { Glow } } }
