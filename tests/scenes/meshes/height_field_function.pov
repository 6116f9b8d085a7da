// expect: ok
// A height field has POV-Ray's triangles, normals, water and inside.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "probe.inc"
#declare Slope = height_field { function 3, 5 { 0.1 + 0.2*x + 0.5*y*y } }
Expect_Hit("from below", Slope, <0.4, -2, 0.4>, y, <0.4, 0.3675, 0.4>, <-0.1672, 0.8361, 0.5225>)
#if (!inside(Slope, <0.5, -5, 0.5>) | !inside(Slope, <0.4, 0.36, 0.4>)) #error "what lies below is inside" #end
#if (inside(Slope, <0.4, 0.38, 0.4>) | inside(Slope, <1.5, 0.2, 0.5>)) #error "the rest is not" #end
#declare Shore = height_field { function 2, 2 { 0.8*x } water_level 0.4 }
Expect_Miss("under water", Shore, <0.3, 2, 0.5>, -y)
Expect_Hit("above water", Shore, <0.7, 2, 0.5>, -y, <0.7, 0.56, 0.5>, <-0.6247, 0.7809, 0>)
#declare Smooth = height_field { function 4, 3 { 0.6*x*x + 0.3*y*y*x } smooth }
Expect_Hit("first half of a cell", Smooth, <0.4, 2, 0.2>, -y, <0.4, 0.19666, 0.2>, <-0.5790, 0.8032, 0.1399>)
Expect_Hit("second half", Smooth, <0.6, 2, 0.4>, -y, <0.6, 0.30165, 0.4>, <-0.7448, 0.6426, 0.1797>)
