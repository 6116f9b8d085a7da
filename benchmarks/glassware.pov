// Cut tumblers: glass that is all merges and differences.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 12 }
camera { location <0, 4, -9> look_at <0, 1, 0> right x*image_width/image_height angle 48 }
light_source { <-8, 12, -9> rgb 1 }
plane { y, 0 pigment { checker rgb 0.8 rgb 0.3 } }
#declare Tumbler = difference {
  merge { cone { 0.01*y, 0.55, 1.8*y, 0.7 } torus { 0.66, 0.06 translate 1.8*y } }
  cone { 0.3*y, 0.47, 2*y, 0.64 }
  #for (I, 1, 10) sphere { 0, 1 scale <0.07, 0.5, 0.14> translate <0.63, 0.65, 0> rotate 36*I*y } #end
  pigment { rgbf <0.95, 1, 0.97, 0.98> } finish { specular 0.6 reflection { 0, 1 fresnel } conserve_energy }
  interior { ior 1.5 }
}
#for (I, -2, 2) #for (J, 0, 1) object { Tumbler translate <1.7*I + 0.4*J, 0, 2*J - 1> } #end #end
