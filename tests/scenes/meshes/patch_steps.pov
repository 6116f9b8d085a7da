// expect: ok
// u_steps cuts across the rows and v_steps along them, into POV-Ray's triangles.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "probe.inc"
#macro Probe(U, V, Height, Normal)
  #local Patch = bicubic_patch {
    v_steps V type 0 u_steps U
    <0,0,0>, <1,0,1>, <2,0,1>, <3,0,0>, <0,1,2>, <1,1,3>, <2,1,3>, <3,1,2>,
    <0,2,2>, <1,2,3>, <2,2,3>, <3,2,2>, <0,3,0>, <1,3,1>, <2,3,1>, <3,3,1>
  }
  Expect_Hit(vstr(2, <U, V>, " by ", 0, 0), Patch, <1.4, 1.3, -9>, z, <1.4, 1.3, Height>, Normal)
#end
Probe(0, 0, 0.4333, <0.3425, 0.2622, -0.9022>)
Probe(1, 0, 1.3583, <0.0496, 0.2746, -0.9603>)
Probe(0, 1, 0.7542, <0.1636, 0.2562, -0.9527>)
Probe(6, 6, 2.2279, <0.0809, 0.2737, -0.9584>)
