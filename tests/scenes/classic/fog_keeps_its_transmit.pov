// expect: mean 0.3 0.3 0.3
// However far the sky is.
#version 3.7;
#include "stage.inc"
background { rgb 1 }
fog { rgbt <0, 0, 0, 0.3> distance 1 }
