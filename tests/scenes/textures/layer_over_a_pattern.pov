// expect: error 4
// message: patterned texture
sphere { 0, 1 texture { checker texture {} texture {} }
  texture { pigment { rgbt 1 } } }
