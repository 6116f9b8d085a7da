// expect: white
// Two like components show half of each texture; the one without a texture shows the blob's.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location -4 * z look_at 0 angle 5 }
#default { finish { ambient 0 diffuse 0 emission 1 } }
blob {
  sphere { 0, 1, 2 pigment { rgb <2, 0, 1> } }
  sphere { 0, 1, 2 }
  pigment { rgb <0, 2, 1> }
}
