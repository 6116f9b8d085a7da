// expect: half
// A quarter of the highlight and of the reflection is left, before a black wall.
#version 3.8;
global_settings { assumed_gamma 1 }
camera { orthographic location -z right 0.004*x up 0.003*y }
background { rgb 1 }
light_source { -100*z rgb 1 }
plane { z, 0 hollow pigment { rgbt <1, 1, 1, 0.75> } finish { diffuse 0 phong 1 reflection 1 use_alpha } }
plane { -z, -1 pigment { rgb 0 } }
