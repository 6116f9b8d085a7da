// expect: ok
// options: --strict
// The gradient reaches 3.8, but from the front no ray is lost. What is never placed does not count.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location -9*z look_at 0 }
isosurface { function { x*x + y*y + z*z - 1 } contained_by { box { -1.1, 1.1 } } max_gradient 2 }
#declare Unused = isosurface { function { 50*(sqrt(x*x + y*y + z*z) - 0.3) } }
