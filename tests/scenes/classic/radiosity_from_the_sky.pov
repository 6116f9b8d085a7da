// expect: mean 0.45 0.45 0.45
// diffuse × sky × brightness, and no ambient
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
global_settings { radiosity { brightness 1.5 } }
background { rgb 0.5 }
plane { y, 0 finish { ambient 0.3 diffuse 0.6 } }
