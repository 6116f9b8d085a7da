// expect: white
// options: +UA --integrator path --samples 16
// A picture with an alpha channel looks right when viewed with it (manual, 3.2.4.1). Gas that glows brighter
// than white stands before the empty background, so it is white over any backdrop.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { orthographic location -z right 1.6*x up 1.2*y }
box { <-2,-2,0>, <2,2,1> hollow pigment { rgbt 1 } interior { media { emission 2 } } }
