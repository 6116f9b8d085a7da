// Objects: CSG, lights, and the modifiers that all objects take. Shapes.g4 has the shapes.
parser grammar Objects;

object : objectBlock | OBJECT_ID ;

objectBlock : shape | csg | copy | lightSource | lightGroup ;

// ---- Constructive solid geometry

// Children come first, then modifiers. A difference takes all the others away from its first child.
// `composite` is an old word for `union`.
csg : ('union' | 'merge' | 'intersection' | 'difference' | 'composite') '{' child* modifier* '}' ;

// A declared block needs no ';', so one that is written may be left over.
child : object | ';' ;

// object { Chair rotate 90 * y }
copy
  : 'object' '{' ';'* object modifier* '}'
  | shapeKeyword '{' OBJECT_ID modifier* '}'  // old
  ;

// ---- Modifiers

modifier
  : transformation
  | texture | pigment | normal | finish | interiorTexture | interior | material
  | 'clipped_by' '{' 'bounded_by'? (child | transformation)* '}'
  | 'bounded_by' '{' 'clipped_by'? (child | transformation)* '}'
  | 'inverse' | 'uv_mapping' | 'cutaway_textures'
  | ('hollow' | 'no_shadow' | 'no_image' | 'no_reflection' | 'no_radiosity' | 'double_illuminate') flag
  | objectPhotons
  | 'shadow_catcher' flag  // ours
  | 'motion' '{' (('translate' | 'rotate' | 'scale') vector)* '}'  // ours
  | ('sturm' | 'hierarchy' | 'split_union') flag | objectRadiosity  // ignored
  | previewColor                                                    // ignored
  | ','
  ;

objectPhotons
  : 'photons' '{'
      ('target' spacing=number? | ('reflection' | 'refraction' | 'collect' | 'pass_through') flag | ',')*
    '}'
  ;

objectRadiosity : 'radiosity' '{' ('importance' number)* '}' ;

// old
previewColor : ('color' | 'colour' | colorModel | 'red' | 'green' | 'blue') color ;

// ---- Transformations

transformation
  : ('translate' | 'rotate' | 'scale') vector
  | 'matrix' '<' row row row offset=row '>'
  | transform
  ;

row : number ','? number ','? number ','? ;

transform : 'transform' (TRANSFORM_ID | '{' (transformation | TRANSFORM_ID | 'inverse')* '}') ;

// ---- Lights

// light_source { <2, 4, -3>, color White spotlight point_at <0, 0, 0> }
lightSource : 'light_source' '{' (position=vector ','? color | OBJECT_ID) lightItem* '}' ;

lightItem
  : 'spotlight' | 'cylinder' | 'parallel' | 'shadowless'
  | 'point_at' vector
  | ('radius' | 'falloff' | 'tightness' | 'fade_distance' | 'fade_power') number
  | 'area_light' side1=vector ','? side2=vector ','? count1=integer ','? count2=integer
  | 'adaptive' integer
  | ('jitter' | 'circular' | 'orient' | 'area_illumination') flag
  | ('media_interaction' | 'media_attenuation') flag
  | ('looks_like' | 'projected_through') '{' ';'* object modifier* '}'
  | 'photons' '{' (('reflection' | 'refraction') flag | 'area_light' | ',')* '}'
  | transformation
  | colorMap  // ignored
  | ','
  ;

// Its lights shine only on its objects.
lightGroup : 'light_group' '{' child* ('global_lights' flag | modifier)* '}' ;
