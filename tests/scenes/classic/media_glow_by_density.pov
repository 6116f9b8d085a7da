// expect: mean 0.3 0.3 0.3
// The mean density, 0.5, × 0.3 × 2
#version 3.7;
#include "stage.inc"
Ray(-5 * z, 0)
box { -1, 1 hollow texture { Clear } interior { media { emission 0.3 method 2 samples 20 density { gradient z } } } }
