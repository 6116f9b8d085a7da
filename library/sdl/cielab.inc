// Conversions between linear RGB with sRGB's primaries, CIE XYZ, CIELAB and its polar form, all for the white D65.
// Y is 1 for white, and L is 100. Hue is in degrees. Filter and transmit pass through.

#ifndef (Sdl_Cielab_Inc)
#declare Sdl_Cielab_Inc = true;

#macro CRGB2XYZ(Colour)
  #local In = color Colour;
  #local Out = In.red * <0.4124564, 0.2126729, 0.0193339> + In.green * <0.3575761, 0.7151522, 0.1191920>
             + In.blue * <0.1804375, 0.0721750, 0.9503041>;
  <Out.x, Out.y, Out.z, In.filter, In.transmit>
#end

#macro CXYZ2RGB(Colour)
  #local In = color Colour;
  #local Out = In.red * <3.2404542, -0.9692660, 0.0556434> + In.green * <-1.5371385, 1.8760108, -0.2040259>
             + In.blue * <-0.4985314, 0.0415560, 1.0572252>;
  <Out.x, Out.y, Out.z, In.filter, In.transmit>
#end

// A cube root with a straight foot, and its inverse.
#macro Cielab_Encode(Share) (Share > 216 / 24389 ? pow(abs(Share), 1 / 3) : Share * 841 / 108 + 4 / 29) #end
#macro Cielab_Decode(Level) (Level > 6 / 29 ? pow(Level, 3) : (Level - 4 / 29) * 108 / 841) #end

#macro CXYZ2LAB(Colour)
  #local In = color Colour;
  #local F = <Cielab_Encode(In.red / 0.95047), Cielab_Encode(In.green), Cielab_Encode(In.blue / 1.08883)>;
  <116 * F.y - 16, 500 * (F.x - F.y), 200 * (F.y - F.z), In.filter, In.transmit>
#end

#macro CLAB2XYZ(Colour)
  #local In = color Colour;
  #local F = (In.red + 16) / 116 + <In.green / 500, 0, -In.blue / 200>;
  <0.95047 * Cielab_Decode(F.x), Cielab_Decode(F.y), 1.08883 * Cielab_Decode(F.z), In.filter, In.transmit>
#end

#macro CLAB2LCH(Colour)
  #local In = color Colour;
  #local Chroma = vlength(<In.green, In.blue, 0>);
  #local Hue = 0;
  #if (Chroma > 0) #local Hue = mod(degrees(atan2(In.blue, In.green)) + 360, 360); #end
  <In.red, Chroma, Hue, In.filter, In.transmit>
#end

#macro CLCH2LAB(Colour)
  #local In = color Colour;
  <In.red, In.green * cos(radians(In.blue)), In.green * sin(radians(In.blue)), In.filter, In.transmit>
#end

#macro CRGB2LAB(Colour) CXYZ2LAB(CRGB2XYZ(Colour)) #end
#macro CLAB2RGB(Colour) CXYZ2RGB(CLAB2XYZ(Colour)) #end
#macro CRGB2LCH(Colour) CLAB2LCH(CRGB2LAB(Colour)) #end
#macro CLCH2RGB(Colour) CLAB2RGB(CLCH2LAB(Colour)) #end

#end
