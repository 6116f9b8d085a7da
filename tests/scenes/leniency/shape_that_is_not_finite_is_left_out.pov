// expect: white
// Only the shape that holds the number goes.
// message: so the object is left out
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Nan = pow(-1, 0.5);
union {
  sphere { 2*z, Nan }
  sphere { 2*z, 1 translate Nan }
  sphere { 2*z, 1 transform { matrix <Nan, Nan, Nan, Nan, Nan, Nan, Nan, Nan, Nan, 0, 0, 0> } }
  disc { 2*z, 0, 1 }
  plane { z, 5 pigment { rgb 1 } finish { ambient 0 diffuse 0 emission 1 } }
}
