// expect: ok
// Files that a scene writes are read afresh each time.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#macro Run(Text) #fopen Code "generated.tmp" write #write (Code, Text) #fclose Code #include "generated.tmp" #end
Eq("the first text", 2*Run("1+2"), 4)
Eq("another of the same length", 2*Run("3+4"), 10)
#fopen Out "generated.tmp" write
#write (Out, uint8 34, uint16be 16706, uint16le 16706, sint8 999, uint8 <67.4, 34>)
#fclose Out
#fopen In "generated.tmp" read
#read (In, Text)
EqS("binary words are rounded and clamped", Text, concat("ABBA", chr(127), "C"))
Done(3)
