// The setting of the reference pictures: room for an object about 2 units high, standing on y = 0.
global_settings { radiosity { count 100 recursion_limit 1 brightness 0.9 } }
camera { location <3.2, 3.2, -6> look_at 0.9 * y angle 34 }
light_source { <-5, 9, -7>, rgb <1, 0.96, 0.9> * 0.8 area_light 3 * x, 3 * z, 9, 9 adaptive 1 circular orient }
background { rgb <0.55, 0.6, 0.68> }
plane { y, 0 pigment { rgb 0.75 } finish { diffuse 0.7 } }

#declare Clay = texture {
  pigment { rgb <0.85, 0.3, 0.12> }
  finish { diffuse 0.8 specular 0.25 roughness 0.02 }
}
