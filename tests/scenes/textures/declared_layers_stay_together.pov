// expect: half
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Layers = texture { pigment { rgb 1 } Glow } texture { pigment { rgbt <0, 0, 0, 0.5> } Glow }
#declare Copy = texture { Layers }
plane { -z, -2 material { texture { Copy } scale 3 } }
