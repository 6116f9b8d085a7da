// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Normal = <0, 0, 0>;
#declare Ball = poly { 2, <1, 0, 0, 0, 1, 0, 0, 1, 0, -25> }
Same("the order of coefficients", trace(Ball, <3, 0, -9>, z, Normal), <3, 0, -4>)
Same("the normal", Normal, <0.6, 0, -0.8>)
#declare Wave = cubic { <1,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,-1, 0,0,0,0> sturm }
Same("an endless surface", trace(Wave, <20, 0, 0>, y), <20, 8000, 0>)
#for (Power, -4, 6, 2)
  #declare Size = pow(10, Power);
  #declare Ring = polynomial {
    4, xyz(4,0,0):1, xyz(2,2,0):2, xyz(2,0,2):2, xyz(0,4,0):1, xyz(0,2,2):2, xyz(0,0,4):1,
    xyz(2,0,0):-10*Size*Size, xyz(0,0,2):-10*Size*Size, xyz(0,2,0):6*Size*Size, xyz(0,0,0):9*pow(Size, 4)
  }
  Same("a torus of any size, from afar", trace(Ring, <2, 1e4, 0>*Size, -y)/Size, <2, 1, 0>)
#end
#declare High = polynomial { 30, xyz(30,0,0):1, xyz(0,30,0):1, xyz(0,0,30):1, xyz(0,0,0):-1 }
Same("a high order", trace(High, <5, 5, 5>, <-1, -1, -1>), pow(3, -1/30))
