// expect: error 4
// message: patterned texture
#declare Both = texture { checker texture {} texture {} }
  texture { pigment { rgbt 1 } }
