// expect: ok
// Precedence, tolerance and vectors in every operator.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
Eq("products before sums", 1 + 2*3 - 4/8, 6.5)
Eq("and shares a level with or", (1 | 0 & 0), 0)
Eq("comparisons chain from the left", (3 > 2 > 1), 0)
Eq("conditionals chain from the right", (0 ? 1 : 0 ? 2 : 3), 3)
EqV("equality has a tolerance", <(1 = 1 + 1e-11), (1 <= 1 - 1e-11), (1 = 1 + 1e-9)>, <1,1,0>)
Eq("less has none", (1 < 1 + 1e-11), 1)
EqV("vectors compare by term", (<1,2,3> < 2), <1,0,0>)
EqV("not", !<1,0,2>, <0,1,0>)
EqV("a short vector is padded", <1,2>*<1,2,3>, <1,4,0>)
EqV("the built-in vectors", x + 2*y + 3*z + 4*t + u + v, <2,3,3,4>)
Eq("a comparison as an argument", abs(1 < 2), 1)
#version 1.0;
#declare Old = <1 -2 3>;
#version 3.7;
EqV("version 1 has no subtraction", Old, <1,-2,3>)
Done(12)
