// expect: ok
// Under 3.8, colors.inc brings the CIELAB conversions.
#version 3.8;
global_settings { assumed_gamma 1 }
#include "check.inc"
#include "colors.inc"
#macro Near(Name, Got, Want) Eq(Name, (vlength(<Got.x, Got.y, Got.z> - Want) < 0.01), 1) #end
Near("white", CRGB2LAB(White), <100, 0, 0>)
Near("red", CRGB2LAB(Red), <53.24, 80.09, 67.20>)
Near("blue, by hue", CRGB2LCH(Blue), <32.30, 133.81, 306.28>)
Near("there and back", 100 * CLCH2RGB(CRGB2LCH(<0.2, 0.003, 0.7>)), <20, 0.3, 70>)
Done(4)
