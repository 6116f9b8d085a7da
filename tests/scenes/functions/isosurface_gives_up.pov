// expect: ok
// options: +W1 +H1
// message: (the limit isosurface_samples)
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location -3*z look_at 0 }
isosurface { function { select(z - 0.9, 1, -1) } max_gradient 1e9 accuracy 1e-8 }
