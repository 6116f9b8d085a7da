// expect: ok
// message: this isosurface has holes
// The ball is whole from the front, but its shadow is not.
#version 3.7;
camera { location -9*z look_at 0 }
isosurface {
  function { 4*(sqrt(x*x + y*y + z*z) - 0.3) } contained_by { box { <-1, -1, -0.3>, <1, 1, 0.3> } } max_gradient 2
}
light_source { <9, 0, -3> 1 }
plane { -z, -1 }
