// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Exponents = array[6] { 0.02, 0.25, 1, 2, 2.5, 4 }
#for (I, 0, 5) #for (J, 0, 5)
  #declare E = Exponents[I];
  #declare N = Exponents[J];
  #declare Shape = superellipsoid { <E, N> }
  #declare Way = <0.3, -0.5, 0.4>;
  #declare Point = Way*pow(pow(pow(0.3, 2/E) + pow(0.5, 2/E), E/N) + pow(0.4, 2/N), -N/2);
  Same("from outside", trace(Shape, 20*Way, -Way), Point)
  Same("from inside", trace(Shape, 0.01*Way, Way), Point)
#end #end
