// expect: ok
// Under 3.8, a string may be in Windows-1252, and a file name has escapes.
#version 3.8;
global_settings { assumed_gamma 1 }
#include "ch\u0065ck.inc"
EqS("Windows-1252", "€Ÿé", "\u20ac\u0178\u00e9")
Done(1)
