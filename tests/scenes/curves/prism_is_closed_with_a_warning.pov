// expect: ok
// message: does not return to its starting point
#version 3.7;
#declare Wedge = prism { 0, 1, 3, <0, 0>, <0, 4>, <4, 0> }
#if (!inside(Wedge, <1, 0.5, 1>)) #error "it was left open" #end
