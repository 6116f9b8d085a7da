// Fails unless a ray hits the object at the point given, with that normal.
#macro Expect_Hit(What, Object, From, Direction, Point, Normal)
  #local Found = <0, 0, 0>;
  #local Hit = trace(Object, From, Direction, Found);
  #if (vlength(Hit - Point) > 2e-4 | vlength(Found - Normal) > 2e-3)
    #error concat(What, ": hit <", vstr(3, Hit, ", ", 0, 4), "> with normal <", vstr(3, Found, ", ", 0, 4), ">")
  #end
#end
#macro Expect_Miss(What, Object, From, Direction) Expect_Hit(What, Object, From, Direction, 0*x, 0*x) #end
