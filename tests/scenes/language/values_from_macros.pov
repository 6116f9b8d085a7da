// expect: ok
// A declaration ends in its own scope, wherever its value came from.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#macro Cube(N) #local Shape = box { 0, N } object { Shape } #undef Shape #end
#macro Outer() #local Shape = Cube(2); max_extent(Shape) #end
EqV("a local may share a name with the callee's", Outer(), <2,2,2>)
Eq("and ends with its macro", defined(Shape), 0)
#macro Pick(N) #if (N) 1 #else 2 #end #end
#declare A = Pick(0);
Eq("a value may end inside a conditional", A, 2)
#declare First = texture { pigment { rgb 1 } }
#declare Second = texture { First }
Eq("a texture is declared before the next directive runs", defined(Second), 1)
#macro Retexture(T) #declare T = texture { First } #end
Retexture(A)
sphere { 0, 1 texture { A } }
#macro Set(Element) #declare Element = 5; #end
#declare Rows = array[2] { array[1] { 1 }, array[1] { 2 } }
#declare Before = Rows;
Set(Rows[1][0])
Eq("an element is passed by reference", Rows[1][0], 5)
Eq("and a copy does not see the write", Before[1][0], 2)
#macro Forget(P) #undef P #end
#declare B = 3;
Forget(B)
Eq("undef of a parameter leaves the argument", B, 3)
#declare Vast = array[10000][10000];
#declare Vast[9999][9999] = 4;
Eq("a large, nearly empty array is cheap", Vast[9999][9999], 4)
#declare Chain = array[1];
#for (I, 1, 300000) #declare Chain = array[1] { Chain } #end
#undef Chain
#macro Count(N) #if (N = 1) 1 #else (1 + (Count(N - 1))) #end #end
#declare Deep = Count(1000);
Eq("macros nest 1000 deep", Deep, 1000)
Done(9)
