// expect: error 7
// message: in the macro 'Inner', called here
// message: in the macro 'Outer', called here
// An error in a macro names the calls that led to it.
#version 3.7;
global_settings { assumed_gamma 1 }
#macro Inner() sphere { 0, "one" } #end
#macro Outer() Inner() #end
Outer()
