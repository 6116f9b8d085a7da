// expect: error 6
// message: choose one
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Paint = function { pigment { rgb 1 } }
#declare Wrong = function { Paint(x, y, z) + 1 }
