// expect: half
// A material's clear texture adds a layer, and leaves the object's own showing.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Varnish = material { texture { pigment { rgbt 1 } finish { ambient 0 } } }
#declare Wall = plane { z, 2 pigment { rgb 0.5 } finish { ambient 0 emission 1 } }
object { Wall material { Varnish } material { texture { pigment { rgbt 1 } } } }
