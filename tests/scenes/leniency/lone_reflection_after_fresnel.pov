// expect: half
// A later block's lone colour is also the least, although `fresnel` stays on.
#version 3.7;
global_settings { assumed_gamma 1 }
background { rgb 1 }
plane { z, 2 finish { reflection { 0, 1 fresnel } reflection { 0.5 } } interior { ior 1.5 } }
