// expect: ok
// message: this isosurface has holes
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location -3*z look_at 0 }
isosurface { function { 50*(sqrt(x*x + y*y + z*z) - 0.3) } translate -6*z }
plane { -z, 0 finish { reflection 1 } }
