// expect: ok
// message: it is closed here
// Outlines cut holes by the even-odd rule, and an open one is closed.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "probe.inc"
#declare Target = polygon { 14, <0,0>, <6,0>, <6,6>, <0,6>, <0,0>  <1,1>, <5,1>, <5,5>, <1,5>, <1,1>  <2,2>, <4,2>, <4,4>, <2,4> }
Expect_Hit("frame, level with corners", Target, <0.5, 2, -1>, z, <0.5, 2, 0>, z)
Expect_Miss("hole", Target, <1.5, 2, -1>, z)
Expect_Hit("island", Target, <3, 3, -1>, z, <3, 3, 0>, z)
Expect_Miss("outside", Target, <-1, 5, -1>, z)
