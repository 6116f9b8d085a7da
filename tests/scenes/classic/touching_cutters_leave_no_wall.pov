// expect: white
#version 3.7;
#include "stage.inc"
background { rgb 1 }
camera { orthographic location -9 * z right 0.8 * x up 0.6 * y }
difference {
  box { <-3, -3, -1>, <3, 3, 1> }
  box { <-2, -2, -2>, <2, 2, 0.1> }
  box { <-2, -2, 0.1>, 2 }
  rotate <7, 11, 5>
}
