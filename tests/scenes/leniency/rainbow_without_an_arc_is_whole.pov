// expect: white
// A falloff_angle counts only with an arc_angle.
#version 3.7;
global_settings { assumed_gamma 1 }
rainbow { direction z angle 0 width 170 distance 0.001 falloff_angle 10 color_map { [0 rgb 1] } }
