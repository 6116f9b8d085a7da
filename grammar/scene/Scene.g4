// The statements of a scene, as they stand once directives and macros have run. ../README.md explains the
// notation.
grammar Scene;

import Objects, Shapes, Textures, Patterns, Values;

// A declared name, or a member of an array, a dictionary or a scope, is a token of the kind that it holds.
tokens {
  NUMBER, STRING,
  NUMERIC_ID,  // a float, vector or colour
  STRING_ID, ARRAY_ID, DICTIONARY_ID, FUNCTION_ID, SPLINE_ID, TRANSFORM_ID,
  OBJECT_ID,   // or a light
  CAMERA_ID, FOG_ID, RAINBOW_ID, SKY_SPHERE_ID,
  MATERIAL_ID, TEXTURE_ID, PIGMENT_ID, NORMAL_ID, FINISH_ID, INTERIOR_ID, MEDIA_ID, DENSITY_ID,
  COLOR_MAP_ID, PIGMENT_MAP_ID, DENSITY_MAP_ID, NORMAL_MAP_ID, SLOPE_MAP_ID, TEXTURE_MAP_ID,
  NAME         // any other word that is not a keyword
}

// ---- The three places to start

scene : statement* EOF ;

// What follows `#declare Name =` or `#local Name =`, each value of a tuple, and each argument of a macro.
declared : value EOF ;

// What follows `#default`.
defaults : '{' (texture | pigment | normal | finish | camera | objectRadiosity | ',')* '}' EOF ;

statement
  : object
  | camera
  | background | skySphere | fog | rainbow | media
  | globalSettings
  | ('max_trace_level' | 'max_intersections') integer  // old: outside global_settings
  | ';'
  ;

value
  : colorValue  // or a float or vector
  | string | array | dictionary | function | spline | transform
  | objectBlock | camera | skySphere | fog | rainbow
  | material | texture+ | pigment | normal | finish | interior | media | density
  | colorMap | pigmentMap | densityMap | normalMap | slopeMap | textureMap
  | identifier
  ;

// array[2][3] { {1, 2, 3}, {4, 5, 6} }
// Without a size it has one dimension, and grows.
array : 'array' 'mixed'? ('[' condition ']')* ('optional'? elements)? ;

// After `optional`, an item may be empty, or a name or member that is not there.
elements : '{' (elements | value | NAME selector* | ',')* '}' ;

// dictionary { .size: 2, ["any text"]: sphere { 0, 1 } }
dictionary : 'dictionary' ('{' (('.' anyWord=. | '[' string ']') ':' value ','?)* '}')? ;

// ---- Camera

camera : 'camera' '{' CAMERA_ID? cameraItem* '}' ;

cameraItem
  : projection
  | ('location' | 'look_at' | 'direction' | 'right' | 'up' | 'sky') vector
  | ('location' | 'direction') '{' function ','? function ','? function ','? '}'  // of a user_defined camera
  | 'angle' (horizontal=number ','? vertical=number?)?
  | focalBlur
  | 'shutter' opens=number ','? closes=number  // ours
  | 'smooth' flag                              // of a mesh camera
  | normal
  | transformation
  | ','
  ;

projection
  : 'perspective' | 'orthographic' | 'fisheye' | 'ultra_wide_angle' | 'omnimax' | 'panoramic' | 'spherical'
  | 'user_defined'
  | 'cylinder' type=integer
  | 'mesh_camera' '{'
      raysPerPixel=integer ','? distribution=integer ','? reach=number? (object | ';')+ ('smooth' flag)?
    '}'
  ;

focalBlur
  : 'focal_point' vector
  | ('aperture' | 'confidence' | 'variance') number
  | 'blur_samples' (least=integer ','?)? most=integer
  | 'bokeh' '{' pigment '}'
  ;

// ---- Atmosphere

background : 'background' '{' color (skyVisibility | ',')* '}' ;

skySphere : 'sky_sphere' '{' SKY_SPHERE_ID? (pigment | 'emission' color | skyVisibility | transformation | ',')* '}' ;

skyVisibility : 'no_image' flag ;  // ours

fog : 'fog' '{' FOG_ID? fogItem* '}' ;

fogItem
  : colorValue  // old: a bare float is the distance
  | ('distance' | 'fog_offset' | 'fog_alt' | 'turb_depth') number
  | 'fog_type' integer
  | 'up' vector
  | turbulence
  | transformation
  | ','
  ;

rainbow : 'rainbow' '{' RAINBOW_ID? rainbowItem* '}' ;

rainbowItem
  : ('direction' | 'up') vector
  | ('angle' | 'width' | 'distance' | 'jitter' | 'arc_angle' | 'falloff_angle') number
  | colorMap
  | ','
  ;

// ---- Global settings

globalSettings : 'global_settings' '{' globalItem* '}' ;

globalItem
  : 'assumed_gamma' gamma
  | ('ambient_light' | 'irid_wavelength') color
  | ('adc_bailout' | 'mm_per_unit') number
  | ('max_trace_level' | 'number_of_waves' | 'noise_generator') integer
  | 'charset' ('ascii' | 'utf8' | 'sys')
  | 'radiosity' '{' radiosityItem* '}'
  | 'photons' '{' photonsItem* '}'
  | 'subsurface' '{' subsurfaceItem* '}'
  | 'path_tracing' '{' (('samples' | 'max_bounces') integer | ',')* '}'  // ours
  | 'hf_gray_16' flag | 'max_intersections' numbers                       // ignored
  | ','
  ;

radiosityItem
  : ('count' | 'nearest_count') integer (','? integer)?
  | 'recursion_limit' integer
  | ( 'brightness' | 'gray_threshold' | 'grey_threshold' | 'error_bound' | 'low_error_factor' | 'minimum_reuse'
    | 'maximum_reuse' | 'max_sample' | 'adc_bailout' | 'pretrace_start' | 'pretrace_end' ) number
  | ('normal' | 'media' | 'brilliance') flag
  | 'subsurface' flag | 'always_sample' numbers | cacheFile  // ignored
  | ','
  ;

photonsItem
  : ('spacing' | 'jitter' | 'adc_bailout') number
  | ('count' | 'max_trace_level') integer
  | 'gather' least=integer ','? most=integer
  | 'media' steps=integer (','? scaling=number)?
  | 'radius' radius=number? ','? scaling=number? ','? mediaRadius=number? ','? mediaFactor=number?
  | ('autostop' | 'expand_thresholds') numbers | cacheFile  // ignored
  | ','
  ;

subsurfaceItem
  : 'samples' diffuse=integer ','? single=integer
  | 'radiosity' flag  // ignored
  | ','
  ;

cacheFile : ('load_file' | 'save_file') string ;
