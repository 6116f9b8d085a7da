// expect: error 4
// message: more than 10000000 patterns
#declare T = texture { pigment { bozo } }
#for (I, 1, 100) #declare T = texture { average texture_map { [T] [T] } } #end
