// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
// The depths are those that POV-Ray gives.
#macro Check(What, Shape, Depth, Margin) Near(What, trace(Shape, <0.1, 0.2, -5>, z).z, Depth, Margin) #end
#macro Common() max_iteration 5 precision 100 slice <0.1, 0.2, 0, 1>, 0.1 #end
#declare P = <-0.2, 0.3, -0.4, 0.1>;
Check("quaternion sqr", julia_fractal { P Common() }, -0.92823, 1e-4)
Check("quaternion cube", julia_fractal { P cube Common() }, -1.07230, 1e-4)
Check("hypercomplex sqr", julia_fractal { P hypercomplex Common() }, -0.81196, 1e-4)
Check("sin", julia_fractal { P hypercomplex sin Common() }, 0.38553, 0.02)
Check("cos", julia_fractal { P hypercomplex cos Common() }, -2.08375, 0.02)
Check("pwr", julia_fractal { P hypercomplex pwr(2.5, 0.3) Common() }, -1.11375, 0.02)
