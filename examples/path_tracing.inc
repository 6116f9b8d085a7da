// Materials and props for the path-traced examples.

#macro Matte(Color)
  texture { pigment { rgb Color } finish { diffuse 1 } }
#end

#macro Glow(Color)
  texture { pigment { rgb Color } finish { diffuse 0 emission 1 } }
#end

#macro Metal(Color, Fuzz)
  texture { pigment { rgb Color } finish { diffuse 0 reflection { 1 metallic fuzz Fuzz } } }
#end

#declare Clear_Glass = texture {
  pigment { rgbt 1 }
  finish { diffuse 0 reflection { 0, 1 fresnel } conserve_energy }
}

#macro Glass()
  texture { Clear_Glass } interior { ior 1.5 }
#end

// Of the light that meets the smoke, the share Albedo is scattered and the rest is absorbed.
#macro Smoke(Albedo, Density)
  media { scattering { 1, rgb Albedo * Density } absorption rgb (1 - Albedo) * Density }
#end

// Fills an object with a medium, and hides its surface.
#macro Cloud(Albedo, Density)
  hollow pigment { rgbt 1 } interior { Smoke(Albedo, Density) }
#end

#macro Panel(Corner, Side, Other_Side)
  polygon { 5, Corner, Corner + Side, Corner + Side + Other_Side, Corner + Other_Side, Corner }
#end

// A room with sides of 1, open toward the camera.
#macro Cornell_Room(Lamp_Size, Lamp_Color)
  camera { location <0.5, 0.5, -1.44> look_at <0.5, 0.5, 0> angle 40 * image_width / image_height }
  object { Panel(<0, 0, 0>, y, z) Matte(<0.65, 0.05, 0.05>) }
  object { Panel(x, y, z) Matte(<0.12, 0.45, 0.15>) }
  union { Panel(<0, 0, 0>, x, z) Panel(y, x, z) Panel(z, x, y) Matte(0.73) }
  object { Panel(<0.5, 0.99999, 0.5> - Lamp_Size / 2, Lamp_Size * x, Lamp_Size * z) Glow(Lamp_Color) }
#end

#declare Tall_Box = box { <-0.15, 0, -0.15>, <0.15, 0.6, 0.15> rotate -17 * y translate <0.34, 0, 0.64> }
#declare Short_Box = box { <-0.15, 0, -0.15>, <0.15, 0.3, 0.15> rotate 18 * y translate <0.67, 0, 0.3> }
