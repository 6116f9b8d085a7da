// expect: ok
// Flat and smooth faces have POV-Ray's normals.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "probe.inc"
#macro Probe(What, Object, Normal) Expect_Hit(What, Object, <0.2, 0.3, -1>, z, <0.2, 0.3, 0>, Normal) #end
#macro Smooth(A, B, C) mesh2 { vertex_vectors { 3, 0, x, y } normal_vectors { 3, A, B, C } face_indices { 1, <0, 1, 2> } } #end
Probe("flat", mesh { triangle { 0, x, y } }, -z)
Probe("flat, wound the other way", mesh { triangle { 0, y, x } }, z)
Probe("normals are made unit first", Smooth(5*z, x + z, y + z), <0.1588, 0.2381, 0.9582>)
Probe("equal normals mean a flat face", Smooth(x + z, x + z, x + z), -z)
#declare Mixed = mesh2 {
  vertex_vectors { 4, 0, x, y, -x }
  normal_vectors { 2, z, x + z }
  face_indices { 2, <0, 2, 3>, <0, 1, 2>, }
  normal_indices { 1, <0, 0, 1> }
}
Probe("faces past the normal indices are flat", Mixed, -z)
Expect_Hit("those before are smooth", Mixed, <-0.5, 0.3, -1>, z, <-0.5, 0.3, 0>, <0.3827, 0, 0.9239>)
