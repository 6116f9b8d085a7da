// expect: ok
// Parts of a long string, and parts of those, hold the right characters whatever their widths in bytes.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Codes = array[5] { 97, 233, 25968, 98, 128512 }
#declare Mixed = "";
#declare Plain = "";
#for (I, 0, 319)
  #declare Mixed = concat(Mixed, chr(Codes[mod(I, 5)]));
  #declare Plain = concat(Plain, chr(48 + mod(I, 10)));
#end
#declare Rest = Mixed;
#for (I, 0, 319)
  #if (asc(substr(Mixed, I + 1, 1)) != Codes[mod(I, 5)] | val(substr(Plain, I + 1, 1)) != mod(I, 10))
    #error "wrong character"
  #end
  #if (asc(Rest) != Codes[mod(I, 5)] | strlen(Rest) != 320 - I | strcmp(Rest, substr(Mixed, I + 1, 320 - I)))
    #error "wrong rest"
  #end
  #declare Rest = substr(Rest, 2, strlen(Rest) - 1);
#end
#if (Rest != "") #error "something is left" #end
#if (strcmp(substr(Plain, 1, 319), Plain) != -57) #error "a part runs on past its end" #end
#for (I, 0, 129)
  #if (val(substr("0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789", I + 1, 1)) != mod(I, 10))
    #error "wrong character of a literal"
  #end
#end
