// expect: mean 0.5 0.5 0.5
// The left half has no rays.
#version 3.8;
global_settings { assumed_gamma 1 }
background { rgb 1 }
camera { user_defined direction { function { 0 }, function { 0 }, function { u > 0 } } }
