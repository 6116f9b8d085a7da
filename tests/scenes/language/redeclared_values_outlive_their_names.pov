// expect: mean 0 1 0
// What a value was made from stays for as long as the value, or the scene, uses it.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Green = pigment { bozo color_map { [0 rgb y] [1 rgb y] } }
#declare Look = texture { pigment { Green } finish { emission 1 diffuse 0 ambient 0 } }
#declare Wall = box { <-9, -9, 1>, <9, 9, 2> texture { Look } }
#declare Moved = object { Wall translate z }
#declare F = function { spline { 0, <0, 0>, 1, <2, 2> } }
#macro Forget() #undef F 0.5 #end
#undef Green #undef Look #undef Wall
#if (F(Forget()).x != 1) #error "the function went during its own call" #end
object { Moved }
#undef Moved

// Splines that extend the same one do not see each other's points.
#declare Short = spline { 0, x, 1, 2 * x }
#declare Up = spline { Short 2, 5 * x }
#declare Down = spline { Short 2, 0 * x, 0.5, 9 * x }
#if (Short(2).x != 2 | Up(2).x != 5 | Down(2).x != 0 | Down(0.5).x != 9 | Up(0.5).x != 1.5) #error "mixed" #end
