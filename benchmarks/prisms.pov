// Gears: prisms with curved teeth, cut by other prisms.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location <0, 4, -9> look_at <0, 1, 0> right x*image_width/image_height angle 48 }
light_source { <-8, 12, -9> rgb 1 }
plane { y, 0 pigment { rgb 0.7 } }
#macro Wheel(Teeth, Radius, Depth, Low, High)
  prism {
    cubic_spline Low, High, 4*Teeth + 3
    #for (I, -1, 4*Teeth + 1)
      #local A = mod(I + 4*Teeth, 4*Teeth)*pi/2/Teeth;
      , (Radius + (mod(I + 4, 4) < 2 ? Depth : 0))*<cos(A), sin(A)>
    #end
  }
#end
#declare Gear = difference {
  Wheel(24, 0.85, 0.12, 0, 0.25)
  Wheel(6, 0.1, 0.05, -1, 1)
  #for (I, 1, 5) object { Wheel(3, 0.14, 0.06, -1, 1) translate 0.52*x rotate 72*I*y } #end
  pigment { rgb <0.8, 0.6, 0.25> } finish { specular 0.6 reflection 0.3 }
}
#for (I, -2, 2) #for (J, -1, 3) object { Gear rotate <-25, 7*I*J, 0> translate <2*I, 0.5, 2*J> } #end #end
