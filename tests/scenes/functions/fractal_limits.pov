// expect: ok
// message: fractal_limits.pov:7:18: warning: a fractal's octaves past 100 are left out (the limit fractal_octaves)
// message: fractal_limits.pov:8:47: warning: this precision is cut to 10000 (the limit fractal_precision)
#version 3.7;
#declare Ridged = function { internal(59) }
#declare Enough = function { Ridged(x, y, z, 0.5, 1.01, 100, 1, 1, 2) }
#declare Hills = function { Ridged(x, y, z, 0.5, 1.01, 101, 1, 1, 2) }
#declare Set = julia_fractal { <-1, 0, 0, 0>  precision 20000 }
