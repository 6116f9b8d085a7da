// expect: mean 0.632 0.632 0.632
// Each lets 999 thousandths through, and glows with the rest: 1 - 0.999^1000.
#version 3.7;
#include "stage.inc"
Ray(-z, 0)
#for (I, 1, 1000) disc { I * 0.01 * z, z, 2 pigment { rgbt <1, 1, 1, 0.999> } finish { Glow } } #end
