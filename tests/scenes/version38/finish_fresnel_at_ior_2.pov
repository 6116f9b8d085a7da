// expect: mean 0.795 0.795 0.795
// Head on, R is 1/9: diffuse 0.5*(8/9)^2, highlight 1.8/9, emission 0.1*8/9, and the white sky's reflection 1/9.
#version 3.8;
global_settings { assumed_gamma 1 }
camera { orthographic location -z right 0.004*x up 0.003*y }
background { rgb 1 }
light_source { -100*z rgb 1 }
box { <-1, -1, 0>, 1 finish { diffuse 0.5 specular 1.8 emission 0.1 reflection { 1 } fresnel } interior { ior 2 } }
