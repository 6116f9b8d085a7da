// expect: error 6
// message: did you mean 'vlength'?
// So does a built-in function.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare A = vlenght(x);
