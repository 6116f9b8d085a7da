// expect: ok
// options: --strict
// As in POV-Ray, ".inc" or ".INC" is tried before the bare name, but not by #fopen or file_exists.
#version 3.7;
global_settings { assumed_gamma 1 }
#macro Make(Name, Text) #fopen File Name write #write (File, Text) #fclose File #end
Make("both", "#error \"the bare name came first\"")
Make("both.inc", "#declare A = 1;")
Make("capitals.INC", "#declare B = 2;")
Make("dotted.v2.inc", "#declare C = 3;")
Make("bare", "#declare D = 4;")
Make("grey.PGM", "P2 1 1 255 128")
#include "both"
#include "capitals"
#include "dotted.v2"
#include "bare"
#include "colors"
#include "sdl/layout"
#if (A + B + C + D + Red.red != 11 | file_exists("capitals")) #error "wrong" #end
box { 0, 1 pigment { image_map { pgm "grey" } } }
