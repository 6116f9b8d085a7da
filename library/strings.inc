// Values as text. Width and Digits are str's second and third arguments.

#ifndef (STRINGS_INC_TEMP)
#declare STRINGS_INC_TEMP = version;
#version 3.5;

#macro Str(Value) str(Value, 0, -1) #end

#macro Vstr2D(Vector, Width, Digits) concat("<", vstr(2, Vector, ",", Width, Digits), ">") #end
#macro Vstr(Vector, Width, Digits) concat("<", vstr(3, Vector, ",", Width, Digits), ">") #end
#macro VStr2D(Vector) Vstr2D(Vector, 0, -1) #end
#macro VStr(Vector) Vstr(Vector, 0, -1) #end

#macro CRGBStr(Colour, Width, Digits)
  concat("color rgb <   ", vstr(3, <Colour.red, Colour.green, Colour.blue>, ", ", Width, Digits), ">")
#end

#macro CRGBFTStr(Colour, Width, Digits)
  concat("color rgbft < ", vstr(5, Colour, ", ", Width, Digits), ">")
#end

#macro Triangle_Str(A, B, C) concat("triangle {", VStr(A), ",", VStr(B), ",", VStr(C), "}") #end

#macro Smooth_Triangle_Str(A, Normal_A, B, Normal_B, C, Normal_C)
  concat("smooth_triangle {", VStr(A), ",", VStr(Normal_A), ",", VStr(B), ",", VStr(Normal_B), ",",
         VStr(C), ",", VStr(Normal_C), "}")
#end

// Runs a string as scene text, through a file in the working directory.
#macro Parse_String(Source)
  #fopen Parse_String_File "parse_string.tmp" write
  #write (Parse_String_File, Source)
  #fclose Parse_String_File
  #include "parse_string.tmp"
#end

#version STRINGS_INC_TEMP;
#end
