// Materials for scenes with assumed_gamma 1. Each macro gives a whole `material { }`, so it stands in an object as
// it is: `sphere { 0, 1 Mat_Plastic(srgb <0.8, 0.1, 0.1>) }`. Patterns suit objects a unit or two across.

#ifndef (Sdl_Materials_Inc)
#declare Sdl_Materials_Inc = true;

// Paint under a clear coat. Polish goes from 0, dull, to 1, like a mirror at a grazing angle.
#macro Mat_Coated(Paint, Polish)
  material {
    texture {
      pigment { Paint }
      finish {
        ambient 0.04 diffuse 0.85
        specular 0.1 + 0.7 * Polish roughness 0.08 * pow(0.015, Polish)
        reflection { 0, Polish fresnel } conserve_energy
      }
    }
    interior { ior 1.5 }
  }
#end

#macro Mat_Matte(Colour)
  material { texture { pigment { color Colour } finish { ambient 0.04 diffuse 0.9 } } }
#end

#macro Mat_Rubber(Colour) Mat_Coated(pigment { color Colour }, 0) #end
#macro Mat_Plastic(Colour) Mat_Coated(pigment { color Colour }, 0.5) #end
#macro Mat_Ceramic(Colour) Mat_Coated(pigment { color Colour }, 1) #end

// Polish goes from 0, brushed, to 1, a mirror.
#macro Mat_Metal(Colour, Polish)
  material {
    texture {
      pigment { color Colour }
      finish {
        ambient 0.02 diffuse 0.55 - 0.45 * Polish brilliance 2
        metallic specular 0.6 + 0.4 * Polish roughness 0.06 * pow(0.03, Polish)
        reflection { 0.12 + 0.73 * Polish metallic }
      }
    }
  }
#end

#macro Mat_Gold() Mat_Metal(rgb <1, 0.71, 0.25>, 0.85) #end
#macro Mat_Copper() Mat_Metal(rgb <0.95, 0.48, 0.3>, 0.6) #end
#macro Mat_Chrome() Mat_Metal(rgb <0.85, 0.87, 0.9>, 1) #end
#macro Mat_Steel() Mat_Metal(rgb <0.56, 0.58, 0.62>, 0.2) #end

// Light takes on most of the colour in passing through one unit.
#macro Mat_Glass(Colour)
  material {
    texture {
      pigment { rgbt 1 }
      finish { ambient 0 diffuse 0 specular 0.9 roughness 0.001 reflection { 0, 1 fresnel } conserve_energy }
    }
    interior { ior 1.5 caustics 0.7 fade_color Colour fade_distance 0.6 fade_power 1001 }
  }
#end

#macro Mat_Glow(Colour)
  material { texture { pigment { color Colour } finish { ambient 0 diffuse 0.1 emission 1 } } }
#end

// The grain runs along z.
#macro Mat_Wood()
  Mat_Coated(pigment {
    wood turbulence 0.06 scale <0.11, 0.11, 1.2> rotate <6, 9, 0> translate <0.7, -0.4, 0>
    color_map { [0.1 rgb <0.45, 0.23, 0.08>] [0.7 rgb <0.33, 0.14, 0.045>] [1 rgb <0.17, 0.06, 0.02>] }
  }, 0.35)
#end

#macro Mat_Marble()
  Mat_Coated(pigment {
    marble turbulence 0.9 lambda 2.3 omega 0.55 scale 1.3 rotate <20, 0, 35>
    color_map { [0 rgb <0.16, 0.17, 0.2>] [0.08 rgb <0.55, 0.56, 0.58>] [0.35 rgb <0.88, 0.87, 0.84>] }
  }, 0.9)
#end

#macro Mat_Stone()
  material {
    texture {
      pigment { granite scale 0.9 color_map { [0 rgb <0.42, 0.39, 0.35>] [0.7 rgb <0.17, 0.16, 0.15>] } }
      normal { granite 0.25 scale 0.9 }
      finish { ambient 0.04 diffuse 0.9 }
    }
  }
#end

#end
