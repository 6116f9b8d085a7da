// expect: mean 0.2 0.2 0.2
// The second amount × cos 60°
#version 3.7;
#include "stage.inc"
Ray(<0, 1, -1>, 0)
Sun(120)
disc { 0, y, 1 finish { diffuse 0.9, 0.4 } }
