// expect: mean 1 1 0
// A finish means the same on a copy, or on a union around it, as in the mesh. The pigment stays the file's.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { orthographic location <0.5, 0.5, -2> right 0.9*x up 0.9*y }
#declare Glow = finish { ambient 0 diffuse 0 emission 1 }
#declare Bare = mesh { file "painted.obj" }
#declare Dull = mesh { file "painted.obj" finish { ambient 0 diffuse 0 } }
#macro Strip(Left) clipped_by { box { <Left, 0, -1>, <Left + 0.25, 1, 1> } } #end
object { Bare finish { Glow } Strip(0) }
object { Dull finish { emission 1 } Strip(0.25) }
object { Bare texture { pigment { rgb x } finish { Glow } } Strip(0.5) }
union { object { Bare } sphere { 9, 1 } finish { Glow } Strip(0.75) }
