// expect: white
// Faces take one texture, three blended, or the object's.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { orthographic location -2*z right 3*x up 0.9*y }
#default { finish { ambient 0 diffuse 0 emission 1 } }
#declare White = texture { pigment { rgb 1 } }
#declare Red = texture { pigment { rgb x } }
// Each strip is so tall that the view sees only the middle, where the three corners weigh the same.
#declare Dark = texture { pigment { rgb 0 } }
#declare Bright = texture { pigment { rgb 2 } }
mesh2 {
  vertex_vectors { 3, <-3e4, -1e4, 0>, <3e4, -1e4, 0>, <0, 2e4, 0> }
  texture_list { 4, texture { Red } texture { Dark }, texture { White }, texture { Bright } }
  face_indices { 1, <0, 1, 2> 1, 2 3 }
  clipped_by { plane { x, -1 } }
}
mesh {
  triangle { <-3e4, -1e4, 0>, <3e4, -1e4, 0>, <0, 2e4, 0> texture_list { Bright Dark White } }
  clipped_by { box { -1, <0, 1, 1> } }
  texture { Red }
}
mesh {
  triangle { <0, -1, 0>, <2, -1, 0>, <2, 1, 0> }
  triangle { <0, -1, 1>, <2, -1, 1>, <2, 1, 1> texture { Red } }
  triangle { <0, -1, 0>, <0, 1, 0>, <2, 1, 0> texture { White } }
  texture { White }
}
