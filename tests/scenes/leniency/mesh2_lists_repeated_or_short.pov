// expect: white
// A second list replaces the first, and a lone uv vector serves every vertex.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { orthographic location <0.5, 0.5, -3> direction z right 0.8*x up 0.6*y }

mesh2 {
  vertex_vectors { 3, 0, -x, -y }
  vertex_vectors { 3, 0, 3*x, 3*y }
  uv_vectors { 1, <1.5, 0.5> }
  face_indices { 1, <0, 1, 2> }
  uv_mapping pigment { checker rgb 0, rgb 1 } finish { ambient 0 diffuse 0 emission 1 }
}
