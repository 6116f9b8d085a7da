// expect: white
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
plane { -z, -2 texture { White_If_Leaning(-2/15) normal { function { 0.5 + x/10 } 10 scale 7 } } }
