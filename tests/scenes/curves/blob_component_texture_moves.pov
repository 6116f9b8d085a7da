// expect: white
// A component's texture moves with the component, and with all of the blob's transformations.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location <3, 5, -4> look_at <3, 5, 0> angle 5 }
blob {
  sphere {
    0, 1, 4
    pigment { spherical color_map { [0.1 rgb 0] [0.1 rgb 1] } }
    finish { ambient 0 diffuse 0 emission 1 }
    translate 3 * x
  }
  translate 2 * y
  pigment { rgb 0 }
  translate 3 * y
}
