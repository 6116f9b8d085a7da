// expect: white
#version 3.7;
#include "check.inc"
#default { normal { bump_size 10 } }
plane { -z, -2 texture { White_If_Leaning(-2/15) normal { function { 0.5 + x/10 } } } }
