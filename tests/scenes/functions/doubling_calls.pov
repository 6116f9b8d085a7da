// expect: error 8
// message: operations
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Last = function { sin(x) }
#for (I, 1, 40)
  // Each function is twice as long as the one before.
  #declare Next = function { Last(Last(x, 0, 0), 0, 0) }
  #undef Last
  #declare Last = function { Next(x, 0, 0) }
  #undef Next
#end
