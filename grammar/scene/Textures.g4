// What objects are made of: textures and their three parts, interiors and media. Patterns.g4 has the patterns.
parser grammar Textures;

material : 'material' '{' MATERIAL_ID? (texture | interiorTexture | interior | transformation | ',')* '}' ;

// ---- Textures

// Plain:     texture { pigment { color Red } finish { phong 1 } }
// Patterned: texture { bozo texture_map { [0 Rust] [1 Steel] } }
// One that follows another is a layer over it.
texture : 'texture' '{' textureItem* '}' ;

interiorTexture : 'interior_texture' '{' textureItem* '}' ;

textureItem
  : TEXTURE_ID | pigmentId | NORMAL_ID | FINISH_ID
  | pigment | normal | finish
  | patternItem
  | listPattern textureList
  | 'object' '{' patternObject textureList '}'
  | textureMap
  | 'material_map' '{' bitmap bitmapItem* textureList (transformation | ',')* '}'
  | 'uv_mapping'
  | 'tiles' '{' texture+ 'tile2' texture+ '}'  // old
  | looseItem
  | ','
  ;

textureList : (texture ','?)* ;

textureMap : 'texture_map' '{' (TEXTURE_MAP_ID | ('[' position=number? textureItem* ']' ','?)+) '}' ;

// old: before #version 3, a part's items may stand loose in the texture. A bare float is `crand`.
looseItem : colorValue | coloring | bumpMap | 'bump_size' number | finishItem ;

// ---- Pigments

// Plain:     pigment { color rgb <1, 0.5, 0> }
// Patterned: pigment { marble turbulence 0.5 color_map { [0 White] [1 Black] } }
pigment : 'pigment' '{' pigmentItem* '}' ;

// Of media.
density : 'density' '{' pigmentItem* '}' ;

pigmentItem
  : colorValue | pigmentId  // before any pattern
  | patternItem
  | listPattern pigmentList
  | 'object' '{' patternObject pigmentList '}'
  | coloring
  | 'uv_mapping'
  | ','
  ;

coloring
  : colorMap | pigmentMap | densityMap
  | 'image_map' '{' bitmap (bitmapItem | transparency | ',')* '}'
  | 'user_defined' '{' (function | ',')* '}'  // red, green, blue, filter and transmit
  | ('quick_color' | 'quick_colour') color  // ignored
  ;

transparency : ('filter' | 'transmit' | 'alpha') ('all' | paletteIndex=integer ','?) amount=number ;

// The blocks are of the kind that holds the list.
pigmentList : ((colorValue | pigment | density) ','?)* ;

// An entry's position is a weight under `average`, and may then be left out.
colorMap : ('color_map' | 'colour_map') '{' blending* (pigmentMapId | ('[' colorEntry ']' ','?)+) '}' ;

blending : 'blend_mode' integer | 'blend_gamma' gamma ;

colorEntry
  : (position=number ','?)? colorValue
  | from=number ','? to=number ','? color ','? color  // old
  ;

pigmentMap : 'pigment_map' '{' pigmentEntries '}' ;

densityMap : 'density_map' '{' pigmentEntries '}' ;

pigmentEntries : blending* (pigmentMapId | ('[' position=number? pigmentItem* ']' ','?)+) ;

// These serve for one another.
pigmentId : PIGMENT_ID | DENSITY_ID ;

pigmentMapId : COLOR_MAP_ID | PIGMENT_MAP_ID | DENSITY_MAP_ID ;

// ---- Normals

// normal { bumps 0.4 scale 0.2 }
normal : 'normal' '{' normalItem* '}' ;

normalItem
  : NORMAL_ID
  | patternItem
  | listPattern normalList
  | 'object' '{' patternObject normalList amount=number? '}'
  | 'facets' | ('size' | 'coords') number
  | bumpMap
  | amount=number  // after the pattern
  | ('bump_size' | 'accuracy') number
  | normalMap | slopeMap
  | 'no_bump_scale' flag | 'uv_mapping'
  | ','
  ;

normalList : (normal ','?)* ;

bumpMap : 'bump_map' '{' bitmap (bitmapItem | 'bump_size' number | ',')* '}' ;

normalMap : 'normal_map' '{' (NORMAL_MAP_ID | ('[' position=number? normalItem* ']' ','?)+) '}' ;

slopeMap : 'slope_map' '{' (SLOPE_MAP_ID | ('[' position=number ','? heightAndSlope=vector ']' ','?)+) '}' ;

// ---- Finishes

// finish { diffuse 0.7 specular 0.5 reflection { 0.1, 0.8 fresnel } }
finish : 'finish' '{' (FINISH_ID | finishItem | ',')* '}' ;

finishItem
  : ('ambient' | 'emission') color
  | 'diffuse' 'albedo'? front=number (','? back=number)?
  | ('phong' | 'specular') 'albedo'? number
  | ('brilliance' | 'phong_size' | 'roughness' | 'crand' | 'reflection_exponent') number
  | 'metallic' number?
  | 'reflection' color
  | 'reflection' '{' color (','? atGrazingAngles=colorValue)? reflectionItem* '}'
  | ('conserve_energy' | 'use_alpha') flag
  | 'fresnel' number?
  | 'irid' '{' amount=number ('thickness' number | 'turbulence' vector | ',')* '}'
  | 'subsurface' '{' ('translucency' color | ',')* '}'
  | 'principled' '{' principledItem* '}'  // ours
  | ('ior' | 'caustics' | 'refraction') number  // old: outside the interior
  ;

principledItem : ('metallic' | 'roughness' | 'transmission' | 'coat') (number | pigment) | ',' ;

reflectionItem
  : 'fresnel' flag
  | ('falloff' | 'exponent') number
  | 'metallic' number?
  | 'fuzz' number  // ours
  | ','
  ;

// ---- Interiors and media

interior : 'interior' '{' INTERIOR_ID? interiorItem* '}' ;

interiorItem
  : ('ior' | 'caustics' | 'dispersion' | 'fade_distance' | 'fade_power') number
  | 'dispersion_samples' integer
  | ('fade_color' | 'fade_colour') color
  | media
  | 'refraction' number  // ignored
  | ','
  ;

// As a statement, it fills the scene.
media : 'media' '{' MEDIA_ID? mediaItem* '}' ;

mediaItem
  : ('absorption' | 'emission') color
  | 'scattering' '{' type=integer ','? color (('eccentricity' | 'extinction') number | ',')* '}'
  | density
  | ('method' | 'intervals' | 'aa_level') integer
  | 'samples' least=integer (','? most=integer)?
  | ('aa_threshold' | 'jitter' | 'ratio' | 'confidence' | 'variance') number
  | 'collect' flag
  | transformation
  | ','
  ;
