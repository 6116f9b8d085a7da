// expect: white
// Packets and single points agree with the pattern one period away, in both forms.
#version 3.8;
global_settings { assumed_gamma 1 }
#declare Cracks = function { pattern { crackle repeat <2, 3, 0> } }
#declare Cells = function { pattern { crackle solid repeat <2, 3, 0> } }
#for (X, -1.95, 2, 0.1)
  #if (abs(Cracks(X, X, 0.3) - Cracks(X + 2, X - 3, 0.3)) + abs(Cells(X, X, 0.3) - Cells(X - 4, X + 3, 0.3)) > 1e-4)
    #error "it does not repeat"
  #end
  #if (abs(Cracks(-1e-4, X, 0.3) - Cracks(1e-4, X, 0.3)) > 1e-2) #error "it has a seam" #end
#end
#if (Cracks(0.5, 0.5, 0.5) = Cracks(0.5, 0.5, 1.5)) #error "z repeats" #end
camera { orthographic location -z right 2*x up 1.5*y }
plane {
  z, 0
  pigment { average pigment_map {
    [crackle repeat <2, 3, 0> color_map { [0 rgb 0] [1 rgb 2] }]
    [function { Cracks(x + 6, y + 3, z) } color_map { [0 rgb 2.001] [1 rgb 0.001] }]
  } }
  finish { emission 1 }
}
