// expect: white
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Dark = texture { pigment { rgb 0 } }
#declare Bright = texture { pigment { rgb 1 } Glow }
plane { -z, -2 texture { material_map { gif "indexed.gif" texture { Dark } texture { Bright } texture { Bright } } } }
