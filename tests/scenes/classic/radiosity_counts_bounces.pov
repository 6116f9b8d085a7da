// expect: mean 0.7 0.7 0.7 0.015
// In a glowing room: 0.4 × (1 + 0.5 + 0.5²)
#version 3.7;
#include "stage.inc"
global_settings { radiosity { recursion_limit 2 } }
sphere { 0, 1 hollow finish { emission 0.4 diffuse 0.5 } }
