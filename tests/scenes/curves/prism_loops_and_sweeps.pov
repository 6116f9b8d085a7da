// expect: ok
// Loops of a prism make holes, and a conic sweep goes on through its apex.
#version 3.7;
#include "checks.inc"
#declare Frame = prism { 1, 0, 10, <0, 0>, <6, 0>, <6, 8>, <0, 8>, <0, 0>, <1, 1>, <5, 1>, <5, 7>, <1, 7>, <1, 1> }
Misses(Frame, <3, 5, 3>, -y)
Hits(Frame, <3, 0.5, 3>, x, <5, 0.5, 3>, -x)
Hits(Frame, <0.5, 5, 3>, -y, <0.5, 1, 3>, y)

#declare Quadratic = prism { quadratic_spline 0, 1, 6, <1, -1>, <0, 0>, <6, 0>, <6, 8>, <0, 8>, <0, 0> }
Spans(Quadratic, <-0.75, 0, 0>, <6.75, 1, 9>)
Hits(Quadratic, <3, 0.5, -9>, z, <3, 0.5, 0.115864>, <-0.019456, 0, -0.999811>)

// Computed points at 0° and 360° differ by round-off, and still close their loop.
#declare Washer = prism {
  cubic_spline 0, 1, 22,
  #for (Radius, 1, 2) #for (I, -1, 9) Radius * <cos(I * pi / 4), sin(I * pi / 4)> #end #end
}
Holds(Washer, <0, 0.5, 0>, false)
Holds(Washer, <-1.5, 0.5, 0>, true)
Hits(Washer, <0, 0.5, 0>, x, <1, 0.5, 0>, -x)

#declare Conic = prism { conic_sweep -1, 2, 5, <1, 1>, <2, 1>, <2, 2>, <1, 2>, <1, 1> }
Spans(Conic, <-2, -1, -2>, <4, 2, 4>)
Hits(Conic, <9, 1, 1.5>, -x, <2, 1, 1.5>, <1, -2, 0>)
Hits(Conic, <9, -0.5, -0.75>, -x, <-0.5, -0.5, -0.75>, <1, -1, 0>)
