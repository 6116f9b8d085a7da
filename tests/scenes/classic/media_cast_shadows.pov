// expect: mean 0.368 0.368 0.368
// exp(-0.5 × 2)
#version 3.7;
#include "stage.inc"
Floor_Spot()
Sun(0)
sphere { 3 * y, 1 hollow texture { Clear } interior { media { absorption 0.5 } } }
