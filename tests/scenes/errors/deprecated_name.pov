// expect: error 8
// message: use New
// options: --strict
// A deprecated name warns where it is used.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare deprecated "use New" Old = 1;
#declare A = Old;
