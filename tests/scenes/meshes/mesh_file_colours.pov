// expect: white
// A file's colours keep the mesh's finish; faces without one, or all if asked, take its texture.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { orthographic location -2*z right 2*x up 2*y }
background { rgb x }
#declare Glow = finish { ambient 0 diffuse 0 emission 1 }
#macro Painted(Part, Colour, Keeps)
  mesh { file "painted.obj" texture_list Keeps pigment { rgb Colour } finish { Glow } clipped_by { Part } }
#end
Painted(box { <-9, 0, -1>, <0, 9, 1> }, 1, on)
Painted(box { <-9, -9, -1>, <9, 0, 1> }, 1, off)
// Yellow from the file, and blue light from a clear sheet before it, make white.
Painted(box { <0, 0, -1>, 9 }, 0, on)
polygon { 5, <0, 0>, <9, 0>, <9, 9>, <0, 9>, <0, 0> translate -z pigment { rgbt 1 } finish { reflection z } }
plane { z, -3 pigment { rgb 1 } finish { Glow } hollow }
