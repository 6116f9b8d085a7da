// expect: ok
// Each is replaced by the value that POV-Ray uses.
// message: 'exponent' is from 2 to 33; 50 is taken as 2
// message: accuracy must be greater than zero
// message: a column of zeros
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Wrong = function { pattern { mandel 9 exponent 50 } }
#declare Right = function { pattern { mandel 9 } }
#if (Wrong(0.5, 0.4, 0) != Right(0.5, 0.4, 0)) #error "the exponent is not 2" #end
#declare Block = box { 0, 1 matrix <2, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0> }
#if (vlength(max_extent(Block) - <2, 1, 3>) > 1e-6) #error "the column of zeros is not a scale of 1" #end
#declare Sheet = isosurface { function { z } accuracy 0 max_gradient 0 open }
#if (vlength(trace(Sheet, <0.5, 0, -3>, z) - 0.5*x) > 0.01) #error "the isosurface is missed" #end
#if (strlen(substr("abc", 0, 2)) != 0) #error "there is something at position 0" #end
global_settings { number_of_waves 0 }
sphere { 0, 1 rgb 1 pigment { pavement exterior 6 warp { black_hole 0, 1 type 2 } } }
