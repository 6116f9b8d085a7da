// expect: mean 0.32 0.32 0.32
// Rayleigh at a right angle: 0.799 × 0.2 × 2
#version 3.7;
#include "stage.inc"
Ray(-5 * z, 0)
Sun(0)
box { -1, 1 hollow texture { Clear } interior { media { scattering { 4, 0.2 extinction 0 } } } }
