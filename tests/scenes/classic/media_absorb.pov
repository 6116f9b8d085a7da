// expect: mean 1 0.607 0.368
// exp(-absorption × 2)
#version 3.7;
#include "stage.inc"
Ray(-5 * z, 0)
background { rgb 1 }
box { -1, 1 hollow texture { Clear } interior { media { absorption <0, 0.25, 0.5> } } }
