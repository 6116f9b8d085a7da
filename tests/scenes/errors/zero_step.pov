// expect: error 6
// message: must not be zero
// A loop that could never end.
#version 3.7;
global_settings { assumed_gamma 1 }
#for (I, 1, 2, 0) #end
