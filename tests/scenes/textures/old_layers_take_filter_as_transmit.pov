// expect: half
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#version 3.1;
plane { -z, -2 texture { pigment { rgb 1 } finish { Glow } } texture { pigment { rgbf <0, 0, 0, 0.5> } finish { Glow } } }
