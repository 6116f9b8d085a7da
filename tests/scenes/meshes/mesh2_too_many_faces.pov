// expect: error 8
// message: more than the 1 entries
// A list longer than its count.
#version 3.7;
global_settings { assumed_gamma 1 }
mesh2 {
  vertex_vectors { 3, 0, x, y }
  face_indices { 1, <0, 1, 2>, <0, 2, 1> }
}
