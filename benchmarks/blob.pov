// A blob of 3,000 spheres between two mirrors.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location <0, 4, -9> look_at <0, 1, 0> right x*image_width/image_height angle 48 }
light_source { <-8, 12, -9> rgb 1 }
plane { y, 0 pigment { rgb 0.7 } }
#declare S = seed(2);
blob {
  threshold 0.5
  #for (I, 1, 3000) sphere { vrotate(<0.6 + 1.2*rand(S), 3.5*rand(S), 0>, 360*rand(S)*y), 0.2, 1 } #end
  pigment { rgb <0.3, 0.7, 0.4> } finish { specular 0.5 }
}
#for (Side, -1, 1, 2) box { <2.5*Side, 0, -3>, <2.6*Side, 5, 9> pigment { rgb 0 } finish { reflection 0.9 } } #end
