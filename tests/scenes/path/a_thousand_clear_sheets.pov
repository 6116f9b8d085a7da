// expect: white
// options: --integrator path --samples 4
#version 3.7;
global_settings { assumed_gamma 1 }
camera { orthographic location -z right 1.6*x up 1.2*y }
background { rgb 1 }
#for (Sheet, 1, 1000) disc { Sheet * 0.01 * z, z, 2 pigment { rgbt 1 } } #end
