// expect: ok
// message: further warnings are not shown
// Warnings are capped.
#version 3.7;
global_settings { assumed_gamma 1 }
#for (I, 1, 500) #warning "again" #end
