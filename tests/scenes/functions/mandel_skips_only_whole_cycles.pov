// expect: ok
// The end of each orbit, against plain iteration. The points settle into cycles of 1, 2, 3 and 4.
#version 3.7;
#declare Points = array[4] { <-0.2, 0.1>, <-1.05, 0.05>, <-0.12, 0.75>, <-1.31, 0.01> }
#for (Count, 997, 1000)
  #declare Last = function { pattern { mandel Count interior 4, 0.25 } }
  #for (I, 0, 3)
    #declare C = Points[I];
    #declare Z = C;
    #for (Step, 1, Count) #declare Z = <Z.x * Z.x - Z.y * Z.y, 2 * Z.x * Z.y> + C; #end
    #if (abs(Last(C.x, C.y, 0) - 0.25 * Z.x * Z.x) > 1e-6) #error "the orbit ends elsewhere" #end
  #end
  #undef Last
#end
