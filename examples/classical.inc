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

// A camera that is this many degrees wide at 4:3. A wider picture shows more at the sides.
#macro View(From, To, Degrees)
  #local Widening = max(1, 0.75 * image_width / image_height);
  camera { location From look_at To angle 2 * degrees(atan(Widening * tan(radians(Degrees / 2)))) }
#end

// Low sun, blue sky and dry ground at the given height.
#macro Afternoon(Ground)
  global_settings { radiosity { count 160 recursion_limit 2 error_bound 0.7 } }
  light_source { <-680, 380, -500>, rgb <1.45, 1.15, 0.8> }
  sky_sphere {
    pigment { gradient y color_map { [0 rgb <0.55, 0.63, 0.75>] [0.12 rgb <0.25, 0.42, 0.72>] [0.4 rgb <0.06, 0.17, 0.5>] } }
    pigment {
      bozo turbulence 0.7 omega 0.6 scale <0.25, 0.05, 0.25>
      color_map { [0.55 rgbt <1, 0.95, 0.88, 1>] [0.9 rgbt <1, 0.95, 0.88, 0.15>] }
    }
  }
  fog { distance 500 color rgb <0.55, 0.63, 0.75> fog_type 2 fog_alt 4 }
  plane {
    y, Ground
    pigment {
      bozo turbulence 1.2 omega 0.8 octaves 8 scale 3
      color_map { [0.3 rgb <0.09, 0.15, 0.03>] [0.8 rgb <0.38, 0.3, 0.11>] }
    }
    normal { granite 0.6 scale 0.8 }
  }
#end

#end
