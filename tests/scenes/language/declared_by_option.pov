// expect: ok
// options: --declare "Place=<1,2,1+2>"
// --declare takes any value.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
EqV("a vector", Place, <1,2,3>)
Done(1)
