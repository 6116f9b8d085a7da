// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#macro Globe(Top)
  parametric {
    function { sin(u)*cos(v) }, function { cos(u) }, function { sin(u)*sin(v) }
    <0, 0>, <pi, 2*pi>
    contained_by { box { -1.1, <1.1, Top, 1.1> } } max_gradient 2 accuracy 0.0001 precompute 10 x, y, z
  }
#end
#declare Whole = Globe(1.1)
#declare Bowl = Globe(0.5)
#declare Normal = <0, 0, 0>;
Near("the surface", trace(Whole, <0.36, 5, 0.48>, -y, Normal), <0.36, 0.8, 0.48>, 1e-3)
Near("its normal", abs(vdot(Normal, <0.36, 0.8, 0.48>)), 1, 1e-3)
Near("the container trims it", trace(Bowl, <0.36, 5, 0.48>, -y), <0.36, -0.8, 0.48>, 1e-3)
