// expect: ok
// Built-in functions of floats, vectors and objects.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
EqV("div, mod and int go toward zero", <div(-7, 2), mod(-7, 2), int(-1.5)>, <-3,-1,-1>)
EqV("bitwise", <bitwise_and(7, 6, 3), bitwise_or(1, 4), bitwise_xor(5, 1)>, <2,5,4>)
EqV("select", <select(-1, 1, 2), select(0, 1, 2), select(0, 1, 2, 3)>, <1,2,2>)
Eq("calls nest in any argument", max(1, min(9, 5, 7), pow(2, min(1, 2))), 5)
Eq("acos mends its argument", acos(1.5), 0)
Eq("vdot and vlength", vdot(<1,2,3>, <4,5,6>) + vlength(<3,4,0>), 37)
EqV("vcross", vcross(x, y), z)
EqV("vnormalize", vnormalize(<0,3,4>), <0,0.6,0.8>)
EqV("a zero vector stays zero", vnormalize(0), <0,0,0>)
EqV("vrotate", vrotate(x, 90*z), y)
EqV("vaxis_rotate", vaxis_rotate(x, <2,2,2>, 120), y)
#declare Ball = sphere { 0, 1 }
#declare Normals = array[1] { x }
EqV("trace", trace(Ball, 5*y, -y, Normals[0]), y)
EqV("its normal may go to an element", Normals[0], y)
EqV("a miss", trace(Ball, 5*y, y, Normals[0]) + Normals[0], <0,0,0>)
EqS("datetime", datetime(0.5), "2000-01-01 12:00:00Z")
Eq("now", (now > 9000), 1)
EqV("the picture's size", <image_width, image_height>, <64,48>)
Done(17)
