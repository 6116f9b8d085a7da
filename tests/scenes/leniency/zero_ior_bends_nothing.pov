// expect: white
// Exporters write 0 for none.
#version 3.7;
global_settings { assumed_gamma 1 }
background { rgb 1 }
sphere { 3*z, 1 pigment { rgbf 1 } finish { ambient 0 } interior { ior 0 } }
plane { z, -1 pigment { rgb 0 } }
