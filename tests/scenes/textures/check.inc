// Fails unless a pigment has this colour at this point.
#macro Check(Pigment, At, Wanted)
  #local Sample = function { pigment { Pigment } }
  #local Point = At + <0, 0, 0>;
  #local Found = Sample(Point.x, Point.y, Point.z);
  #local Off = Found - Wanted;
  #if (abs(Off.red) + abs(Off.green) + abs(Off.blue) + abs(Off.filter) + abs(Off.transmit) > 0.001)
    #error concat("found ", vstr(5, Found, ", ", 0, 4))
  #end
#end

#declare Glow = finish { ambient 0 diffuse 0 emission 1 }

// White where the bumped normal leans toward +x by this tangent, and black elsewhere.
#macro White_If_Leaning(Tangent)
  #local Wanted = 0.5 + atan(Tangent)/pi;
  pigment {
    slope x
    color_map { [Wanted - 0.001 rgb 0] [Wanted - 0.001 rgb 1] [Wanted + 0.001 rgb 1] [Wanted + 0.001 rgb 0] }
  }
  finish { Glow }
#end
