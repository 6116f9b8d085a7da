// expect: white
// The uv of meshes and patches choose the one white square of a pigment.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { orthographic location -2*z right 2.9*x up 0.9*y }
#default { finish { ambient 0 diffuse 0 emission 1 } }
#declare Spot = texture { uv_mapping pigment { object { box { <5, 7, -1>, <6, 8, 1> } rgb x, rgb 1 } } }
union {
  mesh { triangle { <-0.5, -2, 0>, <-0.5, 2, 0>, <-3, 0, 0> uv_vectors <5, 7>, <6, 7>, <5.5, 8> } }
  mesh2 {
    vertex_vectors { 3, <0.5, -2, 0>, <0.5, 2, 0>, <3, 0, 0> }
    uv_vectors { 4, <0, 0>, <5, 7>, <6, 7>, <5.5, 8> }
    face_indices { 1, <0, 1, 2> }
    uv_indices { 1, <1, 2, 3> }
  }
  // Only the middle of this patch is in view, and only there is its uv in the square.
  bicubic_patch {
    type 1 uv_vectors <5, 5>, <5, 10>, <6, 10>, <6, 5>
    #for (Row, 0, 3) #for (Column, 0, 3) <0.4*Row - 0.6, 2*Column - 3, 0.1>, #end #end
  }
  texture { Spot }
}
