// expect: white
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
sphere {
  0, 50
  texture { uv_mapping pigment { gradient z color_map { [0 rgb 1] [0.01 rgb 0] } } Glow }
  translate 1
}
