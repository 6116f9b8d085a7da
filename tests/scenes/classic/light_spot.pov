// expect: mean 0.46 0.46 0.46
// 30° off the axis: cos² 30° × smoothstep(cos 40°, cos 20°, cos 30°)
#version 3.7;
#include "stage.inc"
Floor_Spot()
light_source { y, rgb 1 spotlight point_at tan(pi / 6) * x radius 20 falloff 40 tightness 2 }
