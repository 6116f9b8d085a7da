// What the scenes of this folder share. Their values are worked out on paper, unless they say otherwise.
#version 3.7;
global_settings { assumed_gamma 1 }
#default { pigment { rgb 1 } finish { ambient 0 diffuse 1 } }

#declare Glow = finish { diffuse 0 emission 1 }
#declare Clear = texture { pigment { rgbt 1 } finish { diffuse 0 } }

// The whole picture is one ray.
#macro Ray(From, To)
  camera { location From look_at To angle 0.01 }
#end

// The origin of a floor, from just above, so that what hangs over it is not in view.
#macro Floor_Spot()
  Ray(<0, 0.1, -0.1>, 0)
  plane { y, 0 }
#end

// A white light this many degrees from straight up, toward +z.
#macro Sun(Degrees)
  light_source { vrotate(1000 * y, Degrees * x), rgb 1 }
#end
