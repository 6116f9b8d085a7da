// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Triangle = function(N, K) { sum(I, 1, N, sum(J, 1, I, J*K + I)) }
Same("nested sums", Triangle(3, 2), 34)
#declare Fixed = function { Triangle(3, x) + prod(I, 1, 4, I) }
Same("inlined with known bounds", Fixed(2, 0, 0), 58)
#declare Empty = function { sum(I, 2, x, 1) + 10*prod(I, 2, x, 7) + sum(I, 0.5, 2, I) }
Same("empty ranges and fractional counters", Empty(1, 0, 0), 12)
#declare Long = function { sum(I, 1, 100000, x) }
Same("a long sum", Long(2, 0, 0), 200000)
