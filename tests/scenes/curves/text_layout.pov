// expect: ok
// Text has POV-Ray's extents, which layout macros rely on.
#version 3.7;
#include "checks.inc"
#macro Words(String, Offset) text { ttf "DejaVu Sans" String 0.5, Offset } #end
#macro Units(X, Y) <X / 2048, Y / 2048, 0> #end
Spans(Words("A", 0), 0 * x, Units(1368, 1493) + z / 2)
// A and V are kerned.
Spans(Words("AV", 0), 0 * x, Units(2638, 1493) + z / 2)
// A blank counts by its starting point.
Spans(Words(" 1", 0), 0 * x, Units(1765, 1493) + z / 2)
Spans(Words("1 ", 0), 0 * x, Units(1078, 1493) + z / 2)
Spans(Words("- -", <0.1, 0.2, 0.3>), 0.2 * y, Units(1929, 643) + <0.2, 0.4, 0.5>)
Spans(Words("Ж", 0), 0 * x, Units(2126, 1493) + z / 2)
Spans(Words("\u00c4", 0), 0 * x, Units(1384, 1870) + z / 2 - Units(16, 0))

#declare O = Words("o", 0)
Misses(O, <0.25, 0.27, -9>, z)
Hits(O, <0.05, 0.27, -9>, z, <0.05, 0.27, 0>, -z)
Hits(O, <0.05, 0.27, 9>, -z, <0.05, 0.27, 0.5>, z)
Holds(Words("", 0), 0 * x, false)
