// expect: ok
// Every way to write a colour, and how floats and vectors are widened to one.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare C = rgbft <0.1, 0.2, 0.3, 0.4, 0.5>;
EqV("rgb fills three terms", rgb 2, <2,2,2,0,0>)
EqV("rgb takes a whole sum", rgb <1,2,3> + 1, <2,3,4,0,0>)
EqV("rgbf", rgbf 2, <2,2,2,2,0>)
EqV("rgbt moves the fourth term", rgbt <1,2,3,4>, <1,2,3,0,4>)
EqV("rgb keeps the terms of a colour", rgb 0.5*C, C/2)
EqV("color fills five terms", color 0.4, <0.4,0.4,0.4,0.4,0.4>)
EqV("the word may be doubled", color colour C, C)
EqV("terms by name", color blue 3 red 1 transmit 5, <1,0,3,0,5>)
EqV("a named term replaces", C red 7, <7,0.2,0.3,0.4,0.5>)
EqV("alpha is filter", rgb 1 alpha 0.5, <1,1,1,0.5,0>)
EqV("a float widens only as far as its partner", <1,2,3> + 1 + C, <2.1,3.2,4.3,0.4,0.5>)
EqV("sRGB is decoded, but not transmit", srgbt <0.2,0.3,0.4,0.5>, <0.0331,0.0732,0.1329,0,0.5>)
Eq("gray", <1,2,3>.gray, 1.817)
#declare Red = C.red;
Eq("a term of a colour is a float", Red, 0.1)
Done(14)
