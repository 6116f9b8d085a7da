// expect: ok
// message: text_glyph_is_missing.pov:5:1: warning: the font
// message: has no glyph for U+4E2D, U+6587
#version 3.7;
text { ttf "DejaVu Sans" "é 中中文" 1, 0 }
