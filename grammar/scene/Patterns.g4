// Patterns, warps and images, which textures, pigments, normals and densities share.
parser grammar Patterns;

patternItem : pattern | patternOption | patternModifier ;

// These give each point a value from 0 to 1, for a map to look up.
pattern
  : 'agate' | 'aoi' | 'boxed' | 'bozo' | 'bumps' | 'cells' | 'crackle' | 'cylindrical' | 'dents' | 'granite'
  | 'leopard' | 'marble' | 'onion' | 'pavement' | 'planar' | 'quilted' | 'radial' | 'ripples' | 'spherical'
  | 'spotted' | 'waves' | 'wood' | 'wrinkles'
  | 'average'  // blends all the entries of the map
  | 'gradient' vector
  | ('spiral1' | 'spiral2') arms=integer
  | 'tiling' integer
  | 'slope' (vector | '{' 'point_at'? measure ('altitude' measure | ',')* '}')
  | ('magnet' type=integer)? ('mandel' | 'julia' seed=vector ','?) iterations=integer
  | function
  | 'potential' '{' ';'* blobOrIsosurface=object transformation* '}'
  | 'pigment_pattern' '{' pigmentItem* '}'
  | 'image_pattern' '{' bitmap (bitmapItem | 'use_alpha' | ',')* '}'
  | 'density_file' 'df3'? string
  ;

measure : direction=vector ','? (low=number ','? high=number?)? ;

// These choose from the list that follows: of 2 entries for the first two, then 3, 4, 6 and 6.
// pigment { checker color White, color Black }
listPattern : 'checker' | 'brick' | 'hexagon' | 'square' | 'triangular' | 'cubic' ;

// The `object` pattern chooses its first entry outside this object, and its second inside.
patternObject : ';'* object transformation* ','? ;

// Each must come after the pattern that it belongs to.
patternOption
  : 'agate_turb' number                                               // agate
  | 'brick_size' vector | 'mortar' number                             // brick
  | ('form' | 'repeat') vector | 'offset' number | 'solid'            // crackle
  | 'metric' number                                                   // crackle, facets
  | 'interpolate' integer                                             // density_file
  | 'exponent' integer                                                // mandel, julia, magnet
  | ('exterior' | 'interior') type=integer ','? scaling=number        // mandel, julia, magnet
  | ('number_of_sides' | 'number_of_tiles' | 'pattern') integer       // pavement
  | ('exterior' | 'interior' | 'form') integer                        // pavement
  | 'threshold' flag                                                  // potential
  | ('control0' | 'control1') number                                  // quilted
  ;

patternModifier
  : ('frequency' | 'phase') number
  | 'ramp_wave' | 'triangle_wave' | 'sine_wave' | 'scallop_wave' | 'cubic_wave' | 'poly_wave' exponent=number?
  | 'noise_generator' integer
  | turbulence
  | 'warp' '{' warp '}'
  | transformation
  | 'no_bump_scale'  // counts only for a normal
  ;

turbulence : 'turbulence' vector | 'octaves' integer | ('omega' | 'lambda') number ;

// ---- Warps

warp
  : 'turbulence' vector (turbulence | ',')*
  | 'repeat' vector (('offset' | 'flip') vector | ',')*
  | 'black_hole' center=vector ','? radius=number blackHoleItem*
  | ('cylindrical' | 'spherical' | 'toroidal' | 'cubic') mappingItem*
  | 'planar' (facing=vector ','? distance=number)? mappingItem*
  ;

blackHoleItem
  : ('strength' | 'falloff') number
  | ('repeat' | 'turbulence') vector
  | 'inverse'
  | 'type' integer  // ignored
  | ','
  ;

mappingItem : 'orientation' vector | ('dist_exp' | 'major_radius') number | ',' ;

// ---- Images

// png "map.png" gamma 2.2
image : (imageType? string | sampledFunction) ('gamma' gamma | 'premultiplied' flag)* ;

imageType
  : 'png' | 'jpeg' | 'gif' | 'tga' | 'bmp' | 'ppm' | 'pgm' | 'tiff' | 'hdr' | 'exr' | 'iff' | 'pot' | 'sys'
  ;

sampledFunction : 'function' width=integer ','? height=integer functionDefinition ;

gamma : 'srgb' | 'bt709' | 'bt2020' | number ;

// old: items, and an orientation that is ignored, before the image.
bitmap : bitmapItem* vector? image ;

bitmapItem
  : 'once'
  | ('map_type' | 'interpolate') integer
  | ('repeat' | 'offset') vector
  | 'use_color' | 'use_colour' | 'use_index'  // count only in a bump_map
  ;
