// expect: mean 1 0.607 0.368
// exp(-(1 - fade_color) × length / fade_distance)
#version 3.7;
#include "stage.inc"
Ray(-5 * z, 0)
background { rgb 1 }
box { -1, 1 texture { Clear } interior { fade_distance 2 fade_power 1001 fade_color <1, 0.5, 0> } }
