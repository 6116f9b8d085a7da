// expect: error 6
// message: and 992 more calls
// A long chain is shortened.
#version 3.7;
global_settings { assumed_gamma 1 }
#macro Again() Again() #end Again()
