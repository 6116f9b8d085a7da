// expect: mean 0.271 0.271 0.271
// Three hits: 0.1 × (1 + 0.9 + 0.9²)
#version 3.7;
#include "stage.inc"
global_settings { max_trace_level 3 }
Ray(0, z)
box { -1, 1 finish { emission 0.1 reflection 0.9 } }
