// expect: error 3
// message: from 1 to 5
sphere { 0, 1 pigment { pavement number_of_sides 4 number_of_tiles 4 pattern 6 } }
