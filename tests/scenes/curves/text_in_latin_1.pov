// expect: ok
// A file in Latin-1 sets the same letters as one in UTF-8.
#version 3.7;
#include "checks.inc"
#declare Latin = text { ttf "DejaVu Sans" "déjà" 1, 0 }
#declare Unicode = text { ttf "DejaVu Sans" "d\u00e9j\u00e0" 1, 0 }
Near("max_extent", max_extent(Latin), max_extent(Unicode))
