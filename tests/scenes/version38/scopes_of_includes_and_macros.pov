// expect: ok
// local is one include or macro, and a scope also gives macros, members and loop counters.
#version 3.8;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Setting = 1;
#include "scopes_of_includes_and_macros.inc"
Eq("the include's local is gone", Setting, 1)
#macro Double(A) (2*A) #end
#macro Apply(Name, A) global[Name](A) #end
Eq("a macro by a computed name", Apply("Double", 4), 8)
#macro Sum()
  #local Table = dictionary { .total: 0 };
  #for (local.I, 1, 4) #local local.Table.total = local["Table"].total + I; #end
  #undef local.I
  Eq("#undef local", defined(I), 0)
  local.Table.total
#end
Eq("a member of a local", Sum(), 10)
#macro Bump(A) #declare A = A + 1; #end
#macro Hidden() #local Setting = 7; Bump(global.Setting) #end
Hidden()
Eq("a hidden global, by reference", Setting, 2)
Eq("a reserved word is no variable", defined(local.size), 0)
Done(8)
