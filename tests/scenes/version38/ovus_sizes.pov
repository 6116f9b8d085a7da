// expect: ok
// With equal spheres 6 apart and an arc of radius 6, the arc's centre is 4 beyond the axis.
#version 3.8;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Egg = ovus { 1, 1 distance 6 radius 6 precision 0.001 }
EqV("the waist", trace(Egg, <9, 3, 0>, -x), <2, 3, 0>)
EqV("the top", trace(Egg, 9*y, -y), 7*y)
#declare Ball = ovus { 1, 0.5 distance 2.5 radius 2 }
EqV("the tightest arc makes a sphere", trace(Ball, <9, 1, 0>, -x), <2, 1, 0>)
Eq("along its axis", inside(Ball, 2.9*y), 1)
Done(4)
