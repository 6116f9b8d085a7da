// expect: error 6
// message: nested more than 1000 deep
// Nesting that no text shows is limited too.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare A = #while (1) ( #end 1;
