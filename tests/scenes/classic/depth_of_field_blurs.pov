// expect: mean 0.25 0.25 0.25 0.02
// The lens has a radius of aperture / 4, and halfway to the focus a disc covers a quarter of the beam.
#version 3.7;
#include "stage.inc"
camera { angle 0.01 aperture 4 focal_point 10 * z blur_samples 64, 64 }
disc { 5 * z, z, 0.25 finish { Glow } }
