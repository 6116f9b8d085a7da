// expect: ok
// A ray inside a sweep meets nothing until it leaves, also where the sweep crosses itself.
#version 3.7;
#include "checks.inc"
#declare Loop = sphere_sweep {
  linear_spline 6, -4 * x, 1, -x, 1, 4 * x, 1, <4, 4, 0>, 1, 4 * y, 1, -4 * y, 1
  tolerance 0.001
}
Hits(Loop, -4 * x, x, 5 * x, x)
Hits(Loop, -4 * y, y, 5 * y, y)

// The side of a cone that narrows by 3 in 5 leans by that much.
#declare Cone = sphere_sweep { linear_spline 2, 0, 4, 5 * x, 1 }
Hits(Cone, <4, 9, 0>, -y, <4, 2, 0>, <3, 4, 0>)
Spans(sphere_sweep { b_spline 4, 0, 1, 6 * x, 1, 12 * x, 1, 24 * x, 1 }, <5, -1, -1>, <14, 1, 1>)
