// expect: half
// Wherever a colour is due, it may be left out.
// message: a colour is missing
#version 3.7;
global_settings { assumed_gamma 1 }
light_source { -z }
plane { z, 2 pigment { rgb 1 } finish { ambient emission 0.5 reflection { fresnel } } }
