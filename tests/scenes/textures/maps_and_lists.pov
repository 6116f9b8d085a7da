// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Two_Ended = color_map { [0, 0.5 color red 1 color green 1] [0.5 1 color blue 1 color rgb 1] }
#declare Ramp = pigment { gradient x color_map { Two_Ended } quick_color red 1 }
Check(Ramp, 0.25, rgb <0.5, 0.5, 0>)
Check(Ramp, 0.5, rgb <0, 1, 0>)
Check(pigment { Ramp scale 2 }, 1.5, rgb <0.5, 0.5, 1>)
Check(pigment { Ramp rgb 0.3 }, 0, rgb 0.3)
Check(pigment { average pigment_map { [3 rgb 1] [Ramp] } }, 0.25, rgb <0.875, 0.875, 0.75>)
Check(pigment { checker pigment { Ramp }, rgb 1 scale 2 }, 0.5, rgb <0.5, 0.5, 0>)
Check(pigment { hexagon rgb 0.5 }, <1.5, 0.5, 0>, rgb <1, 0, 0>)
Check(pigment { object { sphere { 0, 1 } rgb 0.2, rgb 0.7 } }, 0, rgb 0.7)
#declare Default_Colors = pigment { bozo }
Check(pigment { Default_Colors gradient x }, 0.3, rgb 0.3)
Check(pigment { density_file df3 "ramp.df3" interpolate 1 }, 0.125, rgb 0.25)
