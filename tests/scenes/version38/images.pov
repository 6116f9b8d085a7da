// expect: ok
// Transparency over alpha, the angular map, video gammas, and the sizes of images.
#version 3.8;
global_settings { assumed_gamma 1 }
#include "check.inc"
#macro Near(Name, Got, Want) Eq(Name, (abs(Got - Want) < 5e-3), 1) #end
#declare Veil = function { pigment { image_map { function 2, 2 { pigment { rgbt 0.5 } } filter all 0.4 transmit all 0.2 } } }
Near("filter", Veil(0.5, 0.5, 0).filter, 0.2)
Near("transmit", Veil(0.5, 0.5, 0).transmit, 0.6)
#declare Probe = function { pigment { image_map { function 500, 1 { x } map_type 7 } } }
Near("straight ahead", Probe(0, 0, 1).red, 0.5)
Near("sideways", Probe(2, 0, 0).red, 0.75)
Near("toward the back", Probe(-1, 0, -1).red, 0.125)
#declare Video = function { pigment { image_map { function 1, 1 { 0.5 } gamma bt709 } } }
Near("bt709", Video(0.5, 0.5, 0).red, 0.2596)
#declare Bumps = normal { bump_map { function 4, 3 { x } } }
EqV("a normal's image", max_extent(Bumps), <4, 3, 0>)
#declare Pattern = density { image_pattern { function 5, 2 { x } } }
EqV("a density's", max_extent(Pattern), <5, 2, 0>)
Done(8)
