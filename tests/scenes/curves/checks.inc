#macro Near(What, Found, Wanted)
  #if (!(vlength(Found - Wanted) <= 2e-6 * max(1, vlength(Wanted))))
    #error concat(What, " is <", vstr(3, Found, ", ", 0, 7), ">, not <", vstr(3, Wanted, ", ", 0, 7), ">")
  #end
#end

#macro Hits(Shape, From, Direction, Point, Normal)
  #local Found = <0, 0, 0>;
  #local Place = trace(Shape, From, Direction, Found);
  Near("the hit", Place, Point)
  Near("the normal", Found, vnormalize(Normal))
#end

#macro Misses(Shape, From, Direction)
  #local Found = <0, 0, 0>;
  #local Place = trace(Shape, From, Direction, Found);
  Near("the normal of a miss", Found, <0, 0, 0>)
#end

#macro Spans(Shape, Low, High)
  Near("min_extent", min_extent(Shape), Low)
  Near("max_extent", max_extent(Shape), High)
#end

#macro Holds(Shape, Point, Wanted)
  #if (inside(Shape, Point) != Wanted) #error concat("inside() is wrong at <", vstr(3, Point, ", ", 0, 7), ">") #end
#end
