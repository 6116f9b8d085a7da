// expect: mean 0.125 0.125 0.125
// The card is 1 by 1.5 in a view of 4 by 3, however far.
#version 3.7;
#include "stage.inc"
camera { orthographic right 4 * x up 3 * y }
box { <0, 0, 70>, <1, 1.5, 90> finish { Glow } }
