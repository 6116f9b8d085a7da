// expect: ok
// message: polygon_stray_point.pov:8:
// The warning points at the corner that leaves the plane.
#version 3.7;
global_settings { assumed_gamma 1 }
polygon { 7,
  <0, 0, 3>, <1, 0, 3>, <2, 1, 3>,
  <2, 2, 4>,
  <1, 2, 3>, <0, 1, 3>, <0, 0, 3>
}
