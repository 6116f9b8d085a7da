// expect: half
// message: does not fade
#version 3.7;
camera { orthographic location -z right 0.004*x up 0.003*y }
light_source { -4*z rgb 0.5 fade_power 2 }
plane { -z, 0 pigment { rgb 1 } finish { ambient 0 diffuse 1 } }
