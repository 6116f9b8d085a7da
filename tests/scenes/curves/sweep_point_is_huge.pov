// expect: error 4
// message: expected a number within
#version 3.7;
sphere_sweep { linear_spline 2, 0, 1, 1e200 * x, 1 }
