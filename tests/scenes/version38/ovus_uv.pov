// expect: mean 0.625 0.625 0.625
// The arc runs from height -0.6 to 6.6, and v from 1/4 to 3/4 over it.
#version 3.8;
global_settings { assumed_gamma 1 }
camera { orthographic location <0, 4.8, -9> right 0.004*x up 0.003*y }
ovus { 1, 1 distance 6 radius 6 uv_mapping pigment { gradient y } finish { emission 1 } }
