// A macro library for classical buildings, shared by temple.sdl and rotunda.sdl.
#ifndef (Classical_Inc)
#declare Classical_Inc = true;

#declare Limestone = texture {
  pigment { granite scale 3 color_map { [0 rgb <0.8, 0.72, 0.58>] [1 rgb <0.6, 0.5, 0.36>] } }
  normal { granite 0.12 scale 0.5 }
  finish { diffuse 0.8 }
}

// A fluted column that stands on the origin.
#macro Column(Height)
  #local Radius = Height / 12;
  union {
    difference {
      cone { 0, Radius, Height * y, 0.8 * Radius }
      #for (Turn, 0, 359, 22.5)
        cylinder { <1.08 * Radius, 0, 0>, <0.88 * Radius, Height, 0>, 0.17 * Radius rotate Turn * y }
      #end
    }
    torus { Radius, 0.22 * Radius translate 0.2 * Radius * y }
    cone { (Height - 0.8 * Radius) * y, 0.8 * Radius, (Height - 0.35 * Radius) * y, 1.25 * Radius }
    box { <-1.3, -0.35, -1.3> * Radius, <1.3, 0, 1.3> * Radius translate Height * y }
  }
#end

// Steps that lead up to y = 0. Outline is one unit high, and Reach is how far it extends along x and z.
#macro Steps(Outline, Reach, Count)
  #for (N, 0, Count - 1)
    object { Outline scale <Reach.x + 0.4 * N, 0.22, Reach.z + 0.4 * N> translate -0.22 * (N + 1) * y }
  #end
#end

// Low sun, blue sky and dry ground at the given height.
#macro Afternoon(Ground)
  global_settings { radiosity { count 160 recursion_limit 2 error_bound 0.7 } }
  light_source { <-700, 420, -450>, rgb <1.5, 1.25, 0.95> }
  sky_sphere { pigment { gradient y color_map { [0 rgb <0.7, 0.72, 0.75>] [0.45 rgb <0.13, 0.27, 0.62>] } } }
  fog { distance 260 color rgb <0.7, 0.72, 0.75> fog_type 2 fog_alt 4 }
  plane {
    y, Ground
    pigment { wrinkles scale 5 color_map { [0.3 rgb <0.17, 0.21, 0.07>] [0.7 rgb <0.42, 0.34, 0.18>] } }
  }
#end

#end
