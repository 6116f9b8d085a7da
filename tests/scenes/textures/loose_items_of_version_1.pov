// expect: white
#version 1.0;
plane { -z, -2 texture { 0 bozo turbulence 1 color_map { [0 1 color rgb 1 color rgb 1] } ambient 1 bumps 0.3 scale 2 } }
