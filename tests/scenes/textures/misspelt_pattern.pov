// expect: error 3
// message: granite
sphere { 0, 1 pigment { granit } }
