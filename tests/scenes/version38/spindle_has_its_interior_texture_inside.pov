// expect: white
#version 3.8;
global_settings { assumed_gamma 1 }
torus {
  1, 3 difference
  texture { pigment { rgb 0 } }
  interior_texture { finish { emission 1 } }
}
