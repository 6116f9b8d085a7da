// expect: ok
// An ovus has POV-Ray's outline, whichever end is the larger.
#version 3.7;
#include "checks.inc"
Hits(ovus { 1, 0.5 }, <5, 0.7, 0>, -x, <0.829758, 0.7, 0>, <0.910958, 0.4125, 0>)
Hits(ovus { 1, 1.5 }, <5, -0.2, 0>, -x, <1.100938, -0.2, 0>, <0.851102, -0.525, 0>)
Hits(ovus { 1, 0.5 }, 5 * y, -y, 1.5 * y, y)
Hits(ovus { 1, 0.5 }, 0 * y, -y, -y, -y)
Spans(ovus { 1, 1.5 }, <-1.5, -1, -1.5>, <1.5, 2.5, 1.5>)
Spans(ovus { 1, 2.5 }, <-2.5, -1.5, -2.5>, <2.5, 3.5, 2.5>)
