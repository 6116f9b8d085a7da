// expect: half
// Under an even sky, cos^3 gathers half of what the cosine does.
#version 3.8;
global_settings { assumed_gamma 1 radiosity { brilliance on } }
camera { orthographic location -z right 0.004*x up 0.003*y }
background { rgb 1 }
plane { -z, 0 finish { diffuse 1 brilliance 3 } }
