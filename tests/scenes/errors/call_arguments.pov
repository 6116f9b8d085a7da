// expect: error 6
// message: in the macro 'Inner', called here with At = <0, 2.5, 0>, Radius = "wide \"one\""
// message: in the macro 'Outer', called here with At = 2.5, Paint = a pigment, List = an array
// Each call of a chain shows its own arguments.
#version 3.7;
#macro Inner(At, Radius) sphere { At, Radius } #end
#macro Outer(At, Paint, List) Inner(At*y, "wide \"one\"") #end
Outer(2 + 0.5, pigment { rgb 1 }, array[2])
