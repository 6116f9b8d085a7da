// expect: ok
// A sor's squared radius is a cubic in its height, and open only removes its ends.
#version 3.7;
#include "checks.inc"
#declare Vase = sor { 4, <1, -1>, <1, 0>, <2, 1>, <1, 3> }
Hits(Vase, <5, 0.25, 0>, -x, <1.268611, 0.25, 0>, <0.580114, -0.814535, 0>)
Hits(Vase, 5 * y, -y, y, y)
Spans(Vase, <-2, 0, -2>, <2, 1, 2>)
#declare Open = sor { 4, <1, -1>, <1, 0>, <2, 1>, <1, 3> open }
Misses(Open, 5 * y, -y)
Holds(Open, 0.5 * y, true)
