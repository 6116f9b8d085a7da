// expect: half
// Patterns are evaluated many points at a time, by other code.
#version 3.7;
global_settings { assumed_gamma 1 }
plane { z, 2 pigment { function { max(0.5, sqrt(-z)) } } finish { ambient 0 diffuse 0 emission 1 } }
