// expect: half
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
plane { -z, -2 texture { average texture_map { [1 pigment { rgb 2 } Glow] [3 pigment { rgb 0 } Glow] } } }
