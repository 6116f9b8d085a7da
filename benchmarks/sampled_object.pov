// A function that blurs an `object` pattern, by sampling it 49 times.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location <0, 4, -9> look_at <0, 1, 0> right x*image_width/image_height angle 48 }
light_source { <-8, 12, -9> rgb 1 }
#declare Rings = union { #for (I, -3, 3) #for (J, -1, 4) torus { 0.6, 0.12 translate <1.5*I, 0, 1.5*J> } #end #end }
#declare Mask = function { pigment { object { Rings rgb 0 rgb 1 } } }
plane {
  y, 0
  pigment {
    function { sum(i, -3, 3, sum(j, -3, 3, Mask(x + i/40, 0, z + j/40).red))/50 }
    color_map { [0 rgb 0.8] [1 rgb <0.1, 0.2, 0.6>] }
  }
}
