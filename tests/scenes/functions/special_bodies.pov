// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Ramp = function { pigment { gradient x color_map { [0 rgbft 0] [1 rgbft <0.2, 0.4, 0.6, 0.8, 1>] } } }
#declare Mixed = function { Ramp(x, 0, 0).red + 10*Ramp(y, 0, 0).transmit + 100*Ramp(x, 0, 0).blue }
Near("two calls of one pigment", Mixed(0.5, 0.25, 0), 32.6, 1e-4)
#declare Grey = function { Ramp(x, y, z).gray }
#declare Height = function { Ramp(x, y, z).hf }
Same("gray and hf", <Grey(0.5, 0, 0), Height(0.5, 0, 0), 0>, <0.1817, 0.1003906, 0>)
#declare Series = function { sum(I, 1, z, Ramp(I/10, 0, 0).green*Ramp(x, 0, 0).filter) }
Same("pigments in a sum", Series(0.5, 0, 3), 0.096)
#declare Slope = function { pattern { gradient y scale 2 } }
Same("a pattern", Slope(0, 0.5, 0), 0.25)
#declare Path = function { spline { linear_spline 0, <0, 0> 1, <2, 4> } }
#declare Turn = function { transform { rotate 90*z translate x } }
#declare Both = function { Turn(Path(x).u, Path(x).v, 0).x }
Same("splines and transforms in a function", Both(0.5, 0, 0), -1)
