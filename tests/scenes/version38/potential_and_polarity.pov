// expect: ok
// A potential is not wrapped, and follows its object. Polarity turns the inside, but not the potential.
#version 3.8;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Drop = blob { threshold 0.5 sphere { 0, 1, 4 } scale 2 translate x }
#declare Field = function { pattern { potential { Drop } } }
Eq("a blob's field", Field(2, 0, 0), 2.25)
#declare Less = function { pattern { potential { object { Drop inverse } } threshold on } }
Eq("threshold and inverse", Less(2, 0, 0), -1.75)
#declare Wrapped = function { pattern { potential { Drop } ramp_wave } }
Eq("a wave wraps it", (abs(Wrapped(2, 0, 0) - 0.25) < 1e-3), 1)
#declare Half = isosurface { function { x } threshold 0.25 polarity on }
Eq("inside is above", inside(Half, 0.5*x) - inside(Half, 0), 1)
Eq("within the container", inside(Half, 2*x), 0)
#declare Normal = <0, 0, 0>;
Eq("the surface", (abs(trace(Half, -5*x, x, Normal).x - 0.25) < 1e-2), 1)
EqV("faces the low side", Normal, -x)
#declare Slope = function { pattern { potential { Half } threshold on } }
Eq("the function, beyond the container", Slope(-3, 0, 0), -3.25)
Done(8)
