// expect: error 7
// message: did you mean 'Radius'?
// An unknown name gets a suggestion.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Radius = 1;
sphere { 0, Raduis }
