// expect: error 3
// message: only a blob or an isosurface
#declare P = pigment { potential { sphere { 0, 1 } } }
