// expect: error
// message: nested more than
#declare F = function { x }
#for (I, 1, 100000)
  #declare P = pigment { function { F(x, y, z) } }
  #undef F #declare F = function { pattern { pigment_pattern { P } } }
#end
