// expect: ok
// message: no file is named
// A name that only Windows would find is found, with a warning.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare V = <1, #include ".\Scope_Of_Locals_In_Includes_VALUE.inc" >;
EqV("backslash and case", V, <1,2,3>)
Done(1)
