// expect: ok
// Planes give an endless quadric a finite box, which must hold its widest rim.
#version 3.7;
#macro Check_Rim(Squares, Linear, Constant, Height, Radius)
  #for (Turn, 0, 330, 30)
    #local Pose = transform { scale <1, 2, 3> rotate <Turn, 2 * Turn, 0> translate 5 }
    #local Moved = function { transform { Pose } }
    #local Cut = intersection {
      quadric { Squares, 0, Linear, Constant }
      plane { y, 2 }
      plane { -y, 1 }
      transform Pose
    }
    #local From = Moved(10, Height, 0);
    #local Hit = trace(Cut, From, Moved(0, Height, 0) - From);
    #if (vlength(Hit - Moved(Radius, Height, 0)) > 1e-6) #error "the rim is lost" #end
    #undef Moved
  #end
#end
Check_Rim(<1, -1, 1>, 0, -1, 1.999, sqrt(1 + 1.999 * 1.999))
Check_Rim(<1, -1, 1>, 0, 0, 1.999, 1.999)
Check_Rim(<1, 0, 1>, -y, 0, 1.999, sqrt(1.999))
Check_Rim(<1, 0, 1>, <-2, 1, 0>, 0, -0.999, 1 + sqrt(1.999))
