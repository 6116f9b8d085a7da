// expect: white
// From inside a closed surface whose cells differ in size, also across its seam.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location 0 direction 0.5*x right z up y }
background { rgb 0 }
#declare Reach = function(u, v) { 1 + 0.2*exp(-200*(pow(u - 1.5, 2) + pow(v - 0.3, 2))) + 0.1*abs(sin(3*u + v))*sin(u) }
#declare Shell = parametric {
  function { Reach(u, v)*sin(u)*cos(v) }, function { Reach(u, v)*cos(u) }, function { Reach(u, v)*sin(u)*sin(v) }
  <0, 0>, <pi, 2*pi> contained_by { box { -2, 2 } }
}
object { Shell pigment { rgb 1 } finish { emission 1 } }
// Rays that cross the seam at a slant would slip between two outlines that differ.
#declare Normal = <0, 0, 0>;
#for (Angle, 1, 2, 0.002)
  #for (Side, -1, 1, 2)
    #declare Start = 0.5*<sin(Angle), cos(Angle), Side>;
    #declare Hit = trace(Shell, Start, (Reach(Angle, 0) - 2e-5)*<sin(Angle), cos(Angle), 0> - Start, Normal);
    #if (vlength(Normal) = 0) #error "the seam has a crack" #end
  #end
#end
