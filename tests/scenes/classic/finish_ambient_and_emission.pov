// expect: mean 0.5 0.25 0.15
// pigment × (ambient × ambient_light + emission)
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
global_settings { ambient_light rgb <2, 2, 0.5> }
plane { y, 0 pigment { rgb <1, 0.5, 0.75> } finish { ambient 0.2 emission 0.1 } }
