// expect: ok
// As in POV-Ray, bytes that are not UTF-8 are set as spaces.
// message: this string is not UTF-8
#version 3.7;
#include "checks.inc"
#declare Latin = text { ttf "DejaVu Sans" "déjà" 1, 0 }
#declare Spaced = text { ttf "DejaVu Sans" "d j " 1, 0 }
Near("max_extent", max_extent(Latin), max_extent(Spaced))
