// expect: white
// The image is white only in its third column, which these bring into view.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { orthographic location <0.0625, 0.5, -3> direction z right 0.1*x up 0.1*y }
plane {
  z, 0
  pigment { image_map { <1, -1, 0> function 4, 1 { x > 0.6 & x < 0.7 } repeat <2, 1> offset <-0.5, 0> } }
  finish { ambient 0 diffuse 0 emission 1 }
}
