// expect: mean 0.7 0.45 0.2
// filter × pigment + transmit
#version 3.7;
#include "stage.inc"
Ray(-z, 0)
background { rgb 1 }
disc { 0, z, 1 pigment { rgbft <1, 0.5, 0, 0.5, 0.2> } }
