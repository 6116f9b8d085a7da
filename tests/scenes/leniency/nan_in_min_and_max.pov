// expect: ok
// A NaN wins only as the first argument, except in a function's min, where it wins as the last.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Nan = pow(-1, 0.5);
#macro Is(Value, Wanted)
  #if (strcmp(str(abs(Value), 0, 0), Wanted) != 0) #error concat("found ", str(Value, 0, 0)) #end
#end
Is(min(2, Nan, 3), "2") Is(max(2, Nan), "2") Is(min(Nan, 2), "nan") Is(max(Nan, 2), "nan")
#declare Least = function (A, B) { min(A, B) }
#declare Most = function (A, B) { max(A, B) }
Is(Least(Nan, 2), "2") Is(Least(2, Nan), "nan") Is(Most(2, Nan), "2") Is(Most(Nan, 2), "nan")
