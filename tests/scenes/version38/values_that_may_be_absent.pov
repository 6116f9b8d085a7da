// expect: ok
// Optional places in tuples, initializers, declarations and calls.
#version 3.8;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare D = dictionary { .a: 1 };
#declare (A, B) = (5, 6);
#declare (optional A, optional B, optional C, D.b) = (D.a, D.none, Unknown, array { 1 })
Eq("given, kept and undeclared", 100*A + 10*B + defined(C), 160)
Eq("a member as a place", D.b[0], 1)
#declare (, optional B, global.C) = (Unknown, , 3);
Eq("empty places and values", 10*B + C, 63)
#declare optional B = Unknown;
#declare optional C = 4;
Eq("a plain declaration", 10*B + C, 64)
#declare Gaps = array[4] optional { 1, , Unknown, D.a };
Eq("an initializer", defined(Gaps[1]) + defined(Gaps[2]) + Gaps[3], 1)
#declare Growing = array mixed optional { "a", , 3 };
Eq("a growing one", dimension_size(Growing, 1) + defined(Growing[1]), 3)
#declare {A, optional B} = Gaps;
#declare {C, D.c} = array { 8, "text", 0 }
EqS("from arrays", concat(str(100*A + 10*B + C, 0, 0), D.c), "168text")
#declare <A, , C>= <1, 2, 3>;
#declare <B, D.e> = 9;
Eq("from vectors", 1000*A + 100*B + 10*C + D.e, 1939)
#macro Count(optional P, optional Q, optional R) (defined(local.P) + 2*defined(local.Q) + 4*defined(local.R)) #end
Eq("none", Count(, , ), 0)
Eq("an array before a gap", Count(array[1] { 1 }, , tau), 5)
Eq("missing members", Count(D.none.deeper, dictionary, Nothing["key"]), 2)
Eq("our own words are names too", Count(power, file, x), 4)
#macro Alone(optional P) defined(local.P) #end
Eq("the only one", Alone() + 2*Alone(0), 2)
#macro Pair() #local Made = dictionary { .k: 2 }; (Made, Made.k) #end
#macro Take() #local (Made, K) = Pair() (Made.k + K) #end
Eq("a macro's locals, of the same names", Take(), 4)
Done(14)
