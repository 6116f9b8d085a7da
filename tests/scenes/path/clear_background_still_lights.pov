// expect: half
// options: +UA --integrator path --samples 16
// The background is left out of the picture, but it still lights the wall.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { orthographic location -z right 1.6*x up 1.2*y }
background { rgbt 1 }
box { <-2, -2, 0>, <2, 2, 1> pigment { rgb 1 } finish { diffuse 0.5 } }
