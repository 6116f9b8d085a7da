// expect: white
// Each object fills its strip of the picture with one clean surface, over a black background.
#version 3.7;
#include "stage.inc"
#default { finish { Glow } }
camera { orthographic location -9 * z right 9 * x up 0.5 * y }
#declare Ball = sphere { 0, 3 }
#declare Block = box { -3, 3 }
#declare Forms = array[9] {
  intersection { object { Ball } object { Ball } }
  merge { object { Ball } sphere { 0, 1 rotate 30 scale 3 } }
  object { Ball clipped_by { Ball } }
  merge { object { Block } box { <-2, -2, -3>, 3 } }
  intersection { plane { z, 0.3 } plane { -z, -0.3 } object { Ball } }
  disc { -3 * z, z, 2 clipped_by { Block } }
  disc { -3 * z, -z, 2 clipped_by { Block } }
  difference { object { Block } box { <-2, -2, -4>, <2, 2, 0> } box { <-2.5, -2.5, -4>, <2.5, 2.5, 0> } clipped_by { plane { z, 1 } } }
  intersection { torus { 3, 2 translate 3 * z } torus { 3, 2 rotate 40 * y translate 3 * z } }
}
#for (I, 0, 8)
  object { Forms[I] rotate <7, 11, 5> clipped_by { box { <-0.51, -1, -8>, <0.51, 1, 8> } } translate (I - 4) * x }
#end
