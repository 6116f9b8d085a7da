// The shapes. Each begins with its values, in a fixed order; its own items and the modifiers of Objects.g4
// then follow in any order.
parser grammar Shapes;

shape
  : sphere | box | cylinder | cone | torus | plane | quadric
  | disc | triangle | smoothTriangle | polygon | bicubicPatch
  | mesh | mesh2 | heightField
  | lathe | prism | sor | sphereSweep | ovus | lemon | text | blob
  | isosurface | parametric | poly | polynomial | superellipsoid | juliaFractal | mandelbulb | tanglecube
  ;

// ---- Solids

// sphere { <0, 1, 0>, 0.5 pigment { color Red } }
sphere : 'sphere' '{' center=vector ','? radius=number modifier* '}' ;

box : 'box' '{' corner=vector ','? opposite=vector modifier* '}' ;

cylinder : 'cylinder' '{' base=vector ','? cap=vector ','? radius=number ('open' | modifier)* '}' ;

cone
  : 'cone' '{' base=vector ','? baseRadius=number ','? cap=vector ','? capRadius=number ('open' | modifier)* '}'
  ;

// Around the y axis.
torus : 'torus' '{' majorRadius=number ','? minorRadius=number (overlap | modifier)* '}' ;

// What a tube makes of the spindle in which it overlaps itself.
overlap : 'union' | 'merge' | 'difference' | 'intersection' ;

plane : 'plane' '{' facing=vector ','? distance=number modifier* '}' ;

// The coefficients of <x², y², z²>, <xy, xz, yz>, <x, y, z> and 1.
quadric : 'quadric' '{' squares=vector ','? mixed=vector ','? linear=vector ','? offset=number modifier* '}' ;

// ---- Sheets

// disc { <0, 0, 0>, y, 2, 0.5 }
disc : 'disc' '{' center=vector ','? facing=vector ','? radius=number (','? holeRadius=number)? modifier* '}' ;

triangle : 'triangle' '{' corners modifier* '}' ;

corners : vector ','? vector ','? vector ;

// smooth_triangle { <0, 0, 0>, -z, <1, 0, 0>, <1, 0, -1>, <0, 1, 0>, <0, 1, -1> }
smoothTriangle : 'smooth_triangle' '{' smoothCorner ','? smoothCorner ','? smoothCorner modifier* '}' ;

smoothCorner : position=vector ','? facing=vector ;

// An outline ends where its first point comes again. Any further one adds an island or a hole.
// polygon { 4, <0, 0>, <1, 0>, <0, 1>, <0, 0> }
polygon : 'polygon' '{' count=integer point point point+ modifier* '}' ;

// A Bézier patch: its items, and then four rows of four control points.
bicubicPatch : 'bicubic_patch' '{' (patchItem ','*)* patchRow patchRow patchRow patchRow modifier* '}' ;

patchItem
  : ('u_steps' | 'v_steps') integer
  | 'flatness' number
  | 'uv_vectors' point point point point
  | 'type' integer | 'accuracy' number  // ignored
  ;

patchRow : point point point point ;

// Exporters leave stray commas in their lists.
point : ','* vector ;

// ---- Meshes

// Triangles or a file, not both.
mesh : 'mesh' '{' (meshItem | modifier)* '}' ;

meshItem
  : 'triangle' '{' point point point faceItem* '}'
  | 'smooth_triangle' '{' point point point point point point faceItem* '}'  // a normal after each corner
  | 'inside_vector' vector
  | 'file' string | 'radius' number | ('centered' | 'texture_list') flag  // ours
  ;

faceItem
  : 'uv_vectors' point point point
  | texture
  | 'texture_list' '{' TEXTURE_ID ','* TEXTURE_ID ','* TEXTURE_ID ','* '}'
  | ','
  ;

// Lists of values, and lists of indexes into them, from 0. A list of indexes comes after its values.
// mesh2 { vertex_vectors { 3, <0, 0, 0>, <1, 0, 0>, <0, 1, 0> } face_indices { 1, <0, 1, 2> } }
mesh2 : 'mesh2' '{' (mesh2Item | modifier)* '}' ;

mesh2Item
  : ('vertex_vectors' | 'normal_vectors' | 'uv_vectors') '{' count=integer point* ','* '}'
  | 'texture_list' '{' count=integer (','* texture)* ','* '}'
  | 'face_indices' '{' count=integer face* ','* '}'
  | ('normal_indices' | 'uv_indices') '{' count=integer point* ','* '}'
  | 'inside_vector' vector
  ;

// Three vertices, and perhaps a texture for the face or one for each corner.
face : vertices=point (textureIndex (textureIndex textureIndex)?)? ;

textureIndex : ','* integer ;

heightField : 'height_field' '{' image ('smooth' flag | 'water_level' number | modifier)* '}' ;

// ---- Curves

// lathe { cubic_spline 4, <0, -1>, <1, 0>, <2, 1>, <0, 2> }
lathe : 'lathe' '{' (outlineKind ','?)* outline modifier* '}' ;

prism
  : 'prism' '{'
      ((outlineKind | 'linear_sweep' | 'conic_sweep') ','?)* bottom=number ','? top=number outline
      ('open' | modifier)*
    '}'
  ;

// A surface of revolution, through points <radius, height>.
sor : 'sor' '{' outline ('open' | modifier)* '}' ;

outlineKind : 'linear_spline' | 'quadratic_spline' | 'cubic_spline' | 'bezier_spline' ;

outline : ','? count=integer (','? vector)+ ;

sphereSweep
  : 'sphere_sweep' '{'
      ('linear_spline' | 'cubic_spline' | 'b_spline') ','? count=integer
      (','? center=vector ','? radius=number)+
      ('tolerance' number | modifier)*
    '}'
  ;

ovus : 'ovus' '{' bottomRadius=number ','? topRadius=number (ovusItem | modifier)* '}' ;

ovusItem
  : ('distance' | 'radius') number
  | 'precision' number  // ignored
  ;

lemon
  : 'lemon' '{'
      base=vector ','? baseRadius=number ','? cap=vector ','? capRadius=number ','? arcRadius=number
      ('open' | modifier)*
    '}'
  ;

// text { ttf "timrom.ttf" "Hello" 0.2, 0 }
text : 'text' '{' font ','? cmap? string ','? thickness=number ','? spacing=vector modifier* '}' ;

cmap : 'cmap' '{' platform=integer ','? encoding=integer ('charset' ('utf8' | integer))? '}' ','? ;  // ignored

font : 'ttf' string | 'internal' integer ;

// ---- Implicit surfaces

blob : 'blob' '{' (blobItem | modifier)* '}' ;

blobItem
  : 'threshold' ','? number
  | 'sphere' '{' center=vector ','? radius=number componentRest '}'
  | 'cylinder' '{' base=vector ','? cap=vector ','? radius=number componentRest '}'
  | 'component' ','? strength=number ','? radius=number ','? center=vector  // old
  ;

componentRest : ','* 'strength'? strength=number (texture | pigment | normal | finish | transformation | ',')* ;

// isosurface { function { x * x + y * y - 1 } contained_by { box { -2, 2 } } max_gradient 6 }
isosurface : 'isosurface' '{' function (isosurfaceItem | modifier)* '}' ;

isosurfaceItem
  : container
  | ('threshold' | 'accuracy' | 'max_gradient') ','? number
  | 'evaluate' ','? number ','? number ','? number
  | 'polarity' flag
  | 'max_trace' integer | 'all_intersections'
  | 'open'
  ;

container
  : 'contained_by' '{'
      ('box' '{' corner=vector ','? opposite=vector '}' | 'sphere' '{' center=vector ','? radius=number '}')
    '}'
  ;

// x, y and z as functions of u and v, and then the least and the greatest <u, v>.
parametric
  : 'parametric' '{'
      function ','? function ','? function ','? least=vector ','? most=vector (parametricItem | modifier)*
    '}'
  ;

parametricItem
  : container
  | ('accuracy' | 'max_gradient') number | 'precompute' integer ('x' | 'y' | 'z' | ',')*  // ignored
  ;

// Every coefficient, from the highest power of x down to the constant.
poly : ('poly' '{' order=integer ','? | ('cubic' | 'quartic') '{') '<' (','? number)+ ','? '>' modifier* '}' ;

// polynomial { 2, xyz(2, 0, 0): 1, xyz(0, 1, 0): -1 }
polynomial : 'polynomial' '{' order=integer ','? (monomial ','?)* modifier* '}' ;

monomial : 'xyz' '(' integer ','? integer ','? integer ')' ':' coefficient=number ;

superellipsoid : 'superellipsoid' '{' exponents=vector modifier* '}' ;

juliaFractal : 'julia_fractal' '{' seed=vector (juliaItem | modifier)* '}' ;

juliaItem
  : 'quaternion' | 'hypercomplex'
  | 'sqr' | 'cube'
  | 'exp' | 'ln' | 'reciprocal' | 'pwr' '(' real=number ','? imaginary=number ')'  // these need hypercomplex
  | 'sin' | 'cos' | 'tan' | 'asin' | 'acos' | 'atan' | 'sinh' | 'cosh' | 'tanh' | 'asinh' | 'acosh' | 'atanh'
  | ('max_iteration' | 'precision') ','? number
  | 'slice' facing=vector ','? distance=number
  ;

// ours
mandelbulb : 'mandelbulb' '{' (('power' | 'iterations') ','? number | modifier)* '}' ;

// ours
tanglecube : 'tanglecube' '{' ('threshold' ','? number | modifier)* '}' ;

// For `copy` in Objects.g4.
shapeKeyword
  : 'sphere' | 'box' | 'cylinder' | 'cone' | 'torus' | 'plane' | 'quadric'
  | 'disc' | 'triangle' | 'smooth_triangle' | 'polygon' | 'bicubic_patch'
  | 'mesh' | 'mesh2' | 'height_field'
  | 'lathe' | 'prism' | 'sor' | 'sphere_sweep' | 'ovus' | 'lemon' | 'text' | 'blob'
  | 'isosurface' | 'parametric' | 'poly' | 'cubic' | 'quartic' | 'polynomial' | 'superellipsoid'
  | 'julia_fractal' | 'mandelbulb' | 'tanglecube'
  ;
