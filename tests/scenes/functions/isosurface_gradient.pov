// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#macro Meets(Shape) #local Normal = <0, 0, 0>; #local Hit = trace(Shape, -5*z, z, Normal); vlength(Normal) #end
#declare Steep = function { 10*(sqrt(x*x + y*y + z*z) - 0.5) }
#declare Low = isosurface { function { Steep(x, y, z) } max_gradient 4.9 }
#declare Enough = isosurface { function { Steep(x, y, z) } max_gradient 5.1 }
#declare Measured = isosurface { function { Steep(x, y, z) } evaluate 1, 1.2, 0.9 }
Same("too low a max_gradient loses the surface where POV-Ray does", Meets(Low), 0)
Same("and no sooner", Meets(Enough), 1)
Same("evaluate finds the gradient", Meets(Measured), 1)
