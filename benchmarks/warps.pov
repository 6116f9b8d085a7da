// A floor whose pattern is pulled about by 1,500 warps.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location <0, 4, -9> look_at <0, 1, 0> right x*image_width/image_height angle 48 }
light_source { <-8, 12, -9> rgb 1 }
#declare S = seed(1);
plane {
  y, 0
  pigment {
    gradient x color_map { [0 rgb <0.9, 0.8, 0.6>] [1 rgb <0.3, 0.1, 0>] } triangle_wave scale 0.3
    #for (I, 1, 1500)
      warp { black_hole <30*rand(S) - 15, 0, 30*rand(S) - 6>, 0.2 + 0.4*rand(S) falloff 2 strength 1.5 inverse }
    #end
  }
}
