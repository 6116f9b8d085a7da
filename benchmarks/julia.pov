// A quaternion Julia set, and a hypercomplex one.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location <0, 4, -9> look_at <0, 1, 0> right x*image_width/image_height angle 48 }
light_source { <-8, 12, -9> rgb 1 }
plane { y, 0 pigment { rgb 0.7 } }
#default { finish { specular 0.4 } }
julia_fractal { <-0.2, 0.6, 0.2, 0.2> quaternion sqr max_iteration 9 precision 400 pigment { rgb <0.9, 0.5, 0.2> } scale 1.6 translate <-2, 1.8, 0> }
julia_fractal { <-0.5, 0.3, 0.1, 0.2> hypercomplex sqr max_iteration 7 precision 400 pigment { rgb <0.3, 0.5, 0.9> } scale 1.3 translate <2, 1.8, 0> }
