// expect: ok
// Each kind of spline, on unevenly spaced points.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare S = spline { 0, <0,1> 1, <1,5> 3, <7,2> 4, <2,2> 7, <9,0> }
EqV("quadratic, first span", S(0.5, quadratic_spline), <0.3333,3.4583>)
EqV("quadratic looks back", S(3.5, quadratic_spline), <5.1667,1.875>)
EqV("cubic", S(3.5, cubic_spline), <4.5417,1.9479>)
EqV("cubic stops at its second point", S(0.5, cubic_spline), <1,5>)
EqV("natural", S(1.5, natural_spline), <2.9825,5.1251>)
EqV("natural, last span", S(6.5, natural_spline), <6.1611,0.5744>)
#declare More = spline { S 1, <3,3,3> }
EqV("a later point replaces an earlier", More(1), <3,3,3>)
EqV("and leaves the original", S(1), <1,5>)
#declare Lone = spline { natural_spline 5, <1,2> }
EqV("one point", Lone(0), <1,2>)
Done(9)
