// expect: mean 1 1 1
// Every ray meets the small disc at the focal point.
#version 3.7;
#include "stage.inc"
camera { angle 0.01 aperture 4 focal_point 10 * z blur_samples 16 }
disc { 10 * z, z, 0.01 finish { Glow } }
