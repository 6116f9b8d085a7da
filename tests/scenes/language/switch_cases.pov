// expect: ok
// #switch matches once, then falls through.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#macro Path(N)
  #local S = "";
  #switch (N)
    #case (1) #local S = concat(S, "a");
    #case (2) #local S = concat(S, "b"); #break
    #range (3, 5) #if (N = 4) #break #end #local S = concat(S, "c");
    #else #local S = concat(S, "e");
  #end
  S
#end
EqS("a case falls through", Path(1), "ab")
EqS("break", Path(2), "b")
EqS("a range falls into else", Path(5), "ce")
EqS("break inside an if", Path(4), "")
EqS("no match", Path(9), "e")
#declare Turns = 0;
#for (I, 1, 3) #switch (I) #case (2) #break #end #declare Turns = Turns + 1; #end
Eq("break leaves the switch, not the loop", Turns, 3)
Done(6)
