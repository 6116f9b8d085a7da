// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Normal = <0, 0, 0>;
#declare Ball = isosurface { function { x*x + y*y + z*z } threshold 0.25 max_gradient 4 }
Same("the near side, where POV-Ray puts it", trace(Ball, <0, 0.3, -5>, z, Normal), <0, 0.3, -0.399414062>)
Near("its normal", Normal, <0, 0.6, -0.8>, 3e-3)
Near("from inside", trace(Ball, <0, 0.3, 0>, z), <0, 0.3, 0.4>, 1e-3)

#declare Closed = isosurface { function { y } contained_by { sphere { 0, 2 } } }
Same("the container's wall", trace(Closed, -5*y, y, Normal), -2*y)
Same("the wall's normal", Normal, -y)
#declare Open = isosurface { function { y - 0.5 } open }
Near("an open container", trace(Open, -5*y, y), 0.5*y, 1e-3)
Same("inside", <inside(Closed, -y), inside(Closed, y), inside(Closed, -3*y)>, <1, 0, 0>)

#declare Slope = function { pattern { gradient y scale 4 translate -2*y } }
#declare Patterned = isosurface { function { Slope(x, y, z) - 0.6 } open }
Near("a function that cannot run in SIMD", trace(Patterned, 5*y, -y), 0.4*y, 1e-3)

#declare Shell = isosurface { function { abs(z - 0.123) - 0.002 } }
Near("a thin shell", trace(Shell, -5*z, z), 0.121*z, 2e-3)
#declare Step = isosurface { function { select(abs(z - 0.123) - 0.002, -1, 1) } max_gradient 2000 }
Near("a thin shell that gives no sign of itself", trace(Step, -5*z, z), 0.121*z, 2e-3)
