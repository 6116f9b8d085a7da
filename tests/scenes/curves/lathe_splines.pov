// expect: ok
// Each kind of spline gives POV-Ray's profile; normals point outward whichever way it is drawn.
#version 3.7;
#include "checks.inc"
Hits(lathe { 2, <1, 0>, <2, 1> }, <5, 0.5, 0>, -x, <1.5, 0.5, 0>, <1, -1, 0>)
Hits(lathe { 2, <2, 1>, <1, 0> }, <5, 0.5, 0>, -x, <1.5, 0.5, 0>, <1, -1, 0>)
#declare Quadratic = lathe { quadratic_spline 4, <1, -1>, <1, 0>, <2, 1>, <1, 3> }
Hits(Quadratic, <5, 2, 0>, -x, <1.684658, 2, 0>, <0.878142, 0.4784, 0>)
#declare Cubic = lathe { cubic_spline 4, <1, -1>, <1, 0>, <2, 1>, <1, 3> sturm }
Hits(Cubic, <5, 0.5, 0>, -x, <1.6568, 0.5, 0>, <0.57118, -0.820825, 0>)
Spans(Cubic, <-2, 0, -2>, <2, 1, 2>)

// This profile swings across the axis, to a radius of -0.5125.
#declare Crossing = lathe { cubic_spline 4, <5, -1>, <0.1, 0>, <0.1, 1>, <5, 2> }
Spans(Crossing, <-0.5125, 0, -0.5125>, <0.5125, 1, 0.5125>)
Hits(Crossing, <5, 0.5, 0>, -x, <0.5125, 0.5, 0>, x)
