// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#macro Layers(Count)
  intersection {
    isosurface { function { cos(2*pi*z) } max_gradient 7 open max_trace Count }
    plane { -z, 0 }
  }
#end
#declare Two = Layers(2)
#declare Three = Layers(3)
Near("the third crossing", trace(Three, <0.5, 0, -5>, z), <0.5, 0, 0.25>, 1e-3)
Same("is not looked for", trace(Two, <0.5, 0, -5>, z), 0)
