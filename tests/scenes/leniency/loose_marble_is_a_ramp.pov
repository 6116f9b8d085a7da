// expect: half
// In a pigment, marble would be a triangle wave, and give 1 here.
#version 2.0;
global_settings { assumed_gamma 1 }
camera { orthographic location <0.5, 0, -3> direction z right 0.001*x up 0.001*y }
plane { z, 0 texture { marble color_map { [0 1 color rgb 0 color rgb 1] } ambient 1 } }
