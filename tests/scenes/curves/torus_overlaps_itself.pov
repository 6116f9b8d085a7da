// expect: ok
// The values are POV-Ray's.
#version 3.7;
#declare Apple = torus { 1, 3 }
#if (!inside(Apple, <1.5, 0.2, 0>) | !inside(Apple, <0.05, 2.8, 0>)) #error "the overlap is not inside" #end
#if (inside(Apple, <0.05, 2.9, 0>)) #error "the dimple is inside" #end
#if (abs(trace(Apple, <-3, 0.2, 0>, x).x + 1.993) > 1e-3) #error "the overlap has no surface" #end
#declare Half = intersection { object { Apple } plane { x, 1 } }
#if (abs(trace(Half, <9, 0.2, 0>, -x).x - 1) > 1e-6) #error "a cut through the overlap has a hole" #end
