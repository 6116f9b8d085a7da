// expect: ok
// message: isosurface_holes.pov:7:15: warning: this isosurface has holes
// message: its max_gradient is 2, but a gradient of 4 was found
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location <2, 1.5, -3> look_at 0 }
#declare It = isosurface { function { 4*(sqrt(x*x + y*y + z*z) - 0.3) } max_gradient 2 }
object { It scale 2 translate y }
