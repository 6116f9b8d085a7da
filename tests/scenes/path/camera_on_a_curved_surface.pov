// expect: white
// options: --integrator path --samples 4
// A camera that lies exactly on a sphere and a cylinder, and looks away from both, does not see them.
#version 3.7;
global_settings { assumed_gamma 1 }
background { rgb 1 }
camera { location 0 direction z right 1.33*x }
sphere { <0, 0, -3>, 3 pigment { rgb 0 } }
cylinder { <0, -1, -7>, <0, 1, -7>, 7 pigment { rgb 0 } }
