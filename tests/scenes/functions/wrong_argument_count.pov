// expect: error 6
// message: 'Twice' takes 1 argument, found 2
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Twice = function(A) { 2*A }
#declare Wrong = function { Twice(x, y) }
