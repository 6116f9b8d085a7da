// expect: ok
// message: isosurface_holes_in_shared_copy.pov:7:3: warning: this isosurface has holes
// Only the last copy is in the picture, and by then the copies share their parts.
#version 3.7;
camera { location -3*z look_at 0 }
#declare Heap = union {
  isosurface { function { x*x + y*y + z*z - 1 } contained_by { box { -1.1, 1.1 } } max_gradient 1.7 translate 9*y }
  #for (I, 1, 1000) sphere { <I/100, 30, 0>, 0.1 } #end
}
#for (I, 1, 200) object { Heap translate <50, 0, -10*I> } #end
object { Heap translate -9*y rotate <30, 40, 0> }
