// expect: error 4
// message: 4 points for each segment
#version 3.7;
lathe { bezier_spline 5, <1, 0>, <1, 1>, <1, 2>, <1, 3>, <1, 4> }
