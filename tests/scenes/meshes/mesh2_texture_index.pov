// expect: error 8
// message: needs a 'texture_list'
// A texture index with no list.
#version 3.7;
global_settings { assumed_gamma 1 }
mesh2 {
  vertex_vectors { 3, 0, x, y }
  face_indices { 1, <0, 1, 2>, 0 }
}
