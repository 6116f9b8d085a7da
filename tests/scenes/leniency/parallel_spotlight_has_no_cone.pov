// expect: white
// All its rays run along the axis.
#version 3.7;
global_settings { assumed_gamma 1 }
light_source { -z, 1 spotlight point_at 0 radius 1 falloff 2 parallel }
plane { z, 2 pigment { rgb 1 } finish { ambient 0 diffuse 1 } }
