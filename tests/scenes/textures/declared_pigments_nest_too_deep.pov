// expect: error 4
// message: nested more than
#declare P = pigment { bozo }
#for (I, 1, 100000) #declare P = pigment { pigment_pattern { P } } #end
