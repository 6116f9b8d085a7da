// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Left = <0.25, 0.5, 0>;
#declare Decoded = rgb <0.2159, 0.0513, 0.5776>;
Check(pigment { image_map { png "pair.png" } }, Left, Decoded)
Check(pigment { image_map { "pair" } }, Left + <3, -2, 5>, Decoded)
Check(pigment { image_map { tga "pair.tga" } }, Left, Decoded)
Check(pigment { image_map { bmp "pair.bmp" } }, Left, Decoded)
Check(pigment { image_map { ppm "pair.ppm" } }, Left, rgb <128, 64, 200>/255)
Check(pigment { image_map { png "pair.png" gamma 2 } }, Left, rgb <0.2520, 0.0630, 0.6151>)
Check(pigment { image_map { png "pair.png" once } }, Left + x, rgbt 1)
Check(pigment { image_map { png "pair.png" map_type 2 } }, <0, 0.5, 1>, Decoded)
Check(pigment { image_map { png "alpha.png" interpolate 2 } }, 0.5, rgbt <0.1114, 0.3835, 0.3525, 0.3039>)
Check(pigment { image_map { png "alpha.png" transmit all 0.3 filter all 0.2 } }, Left,
      Decoded + rgbft <0, 0, 0, 0.2, 0.9078>)
Check(pigment { image_map { png "alpha.png" premultiplied on } }, Left, rgbt <0.5504, 0.1307, 1.4728, 0.6078>)
Check(pigment { image_map { gif "indexed.gif" filter 1, 0.2 transmit 2, 1 } }, Left, Decoded + rgbf <0, 0, 0, 0.2>)
Check(pigment { image_pattern { png "alpha.png" } }, Left, rgb 0.3863)
Check(pigment { image_pattern { png "alpha.png" use_alpha } }, Left, rgb 0.6078)
Check(pigment { image_map { function 3, 3 { 2*x - 0.3 + 0.1*y } } }, 0.1, rgb 0.8)
#declare Picture = pigment { image_map { png "pair.png" } }
#if (vlength(max_extent(Picture) - <2, 1, 0>) > 0) #error "wrong size in pixels" #end
#version 3.5;
Check(pigment { image_map { png "pair.png" } }, Left, rgb <128, 64, 200>/255)
