// expect: half
// message: #version no longer changes
#version 3.7;
global_settings { assumed_gamma 1 ambient_light 5 }
#default { pigment { rgb 1 } }
#version 3.8;
plane { -z, -1 }
