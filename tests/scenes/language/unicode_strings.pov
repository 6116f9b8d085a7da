// expect: ok
// Strings count characters, not bytes.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
global_settings { charset utf8 }
Eq("strlen", strlen("año"), 3)
Eq("asc", asc("é"), 233)
EqS("chr and escapes", chr(1000), "\u03e8")
EqS("substr", substr("añejo", 2, 2), "ñe")
Eq("strcmp gives the difference", strcmp("a", "d"), -3)
Done(5)
