// Numbers, vectors, colours, strings, splines and functions.
parser grammar Values;

// One syntax serves them all. The number of terms is checked as the scene runs: a float fills every term of a
// vector or colour, and a short vector is padded with zeros.
number : expression ;

integer : expression ;

vector : expression ;

// Left out, it is black, with a warning.
color : colorValue? ;

colorValue : expression channelValue* ;

// on, off, or any float. Left out, it means on.
flag : number? ;

numbers : (number ','?)* ;

// ---- Expressions

// An expression runs on for as long as it can, so `1 -2` is one value, and `1, -2` is two.
expression : product (('+' | '-') product)* ;

product : factor (('*' | '/') factor)* ;

factor : ('+' | '-' | '!')* operand ('.' member)* ;

operand
  : NUMBER
  | constant | 'now'
  | '<' number (','? number)+ ','? '>'  // two to five terms
  | '(' condition ')'
  | call
  | colorForm
  | NUMERIC_ID
  ;

constant
  : 'x' | 'y' | 'z' | 't' | 'u' | 'v' | 'pi' | 'tau' | 'true' | 'false' | 'yes' | 'no' | 'on' | 'off'
  | 'clock' | 'clock_on' | 'version'
  ;

member : 'x' | 'y' | 'z' | 't' | 'u' | 'v' | channel | 'gray' | 'grey' ;

// Comparisons and logic stand only in parentheses, in square brackets, and as a call's float arguments.
condition : comparison (('&' | '|') comparison)* ('?' condition ':' condition)? ;

comparison : (expression | string comparator string) (comparator expression)* ;

comparator : '<' | '<=' | '=' | '!=' | '>=' | '>' ;

// ---- Colours

// color rgb <1, 0.5, 0> filter 0.3
// color red 1 green 0.5
// Gold transmit 0.5
colorForm
  : ('color' | 'colour') color
  | colorModel colorValue
  | channelValue
  ;

colorModel : 'rgb' | 'rgbf' | 'rgbt' | 'rgbft' | 'srgb' | 'srgbf' | 'srgbt' | 'srgbft' ;

channelValue : channel number ;

// `alpha` is an old word for `filter`.
channel : 'red' | 'green' | 'blue' | 'filter' | 'transmit' | 'alpha' ;

// ---- Calls

call
  : (mathFunction | FUNCTION_ID | 'seed' | 'rand') '(' (condition ','?)+ ')'
  | SPLINE_ID '(' condition ','? splineKind? ')'
  | ('vlength' | 'vnormalize') '(' vector ','? ')'
  | ('vdot' | 'vcross' | 'vrotate') '(' vector ','? vector ','? ')'
  | 'vaxis_rotate' '(' vector ','? axis=vector ','? angle=condition ','? ')'
  | 'vturbulence' '(' lambda=number ','? omega=number ','? octaves=integer ','? vector ','? ')'
  | 'min_extent' '(' OBJECT_ID ')'
  | 'max_extent' '(' (OBJECT_ID | pigmentId | NORMAL_ID) ')'
  | 'inside' '(' OBJECT_ID ','? vector ','? ')'
  | 'trace' '(' OBJECT_ID ','? origin=vector ','? direction=vector ','? normalFound=NUMERIC_ID? ')'
  | ('asc' | 'strlen' | 'val' | 'file_exists') '(' string ','? ')'
  | 'strcmp' '(' string ','? string ','? ')'
  | 'dimensions' '(' ARRAY_ID ','? ')'
  | 'dimension_size' '(' ARRAY_ID ','? condition ','? ')'
  | 'defined' '(' anyWord=. selector* ')'
  ;

selector : '[' (condition | string) ']' | '.' anyWord=. ;

mathFunction
  : 'abs' | 'ceil' | 'floor' | 'int' | 'div' | 'mod' | 'min' | 'max' | 'select'
  | 'sqrt' | 'pow' | 'exp' | 'ln' | 'log' | 'degrees' | 'radians'
  | 'sin' | 'cos' | 'tan' | 'asin' | 'acos' | 'atan' | 'atan2'
  | 'sinh' | 'cosh' | 'tanh' | 'asinh' | 'acosh' | 'atanh'
  | 'bitwise_and' | 'bitwise_or' | 'bitwise_xor'
  ;

// ---- Strings

string
  : STRING | STRING_ID
  | 'concat' '(' (string ','?)+ ')'
  | 'substr' '(' string ','? first=integer ','? length=integer ','? ')'
  | ('strlwr' | 'strupr') '(' string ','? ')'
  | 'chr' '(' integer ','? ')'
  | 'str' '(' condition ','? width=integer ','? decimals=integer ','? ')'
  | 'vstr' '(' terms=integer ','? vector ','? separator=string ','? width=integer ','? decimals=integer ','? ')'
  | 'datetime' '(' days=number ','? (format=string ','?)? ')'
  ;

// ---- Splines

// spline { natural_spline 0, <0, 0, 0> 1, <1, 2, 0> 2, <3, 0, 0> }
spline : 'spline' '{' SPLINE_ID? (splineKind | at=number ','? vector | ',')* '}' ;

splineKind : 'linear_spline' | 'quadratic_spline' | 'cubic_spline' | 'natural_spline' ;

// ---- Functions, which are evaluated while the scene is rendered

// function(A, B) { A * A + sin(B) }
function : 'function' functionDefinition ;

// Without a list, the parameters are x, y and z.
functionDefinition : ('(' parameter (','? parameter)* ')')? '{' functionBody '}' ;

functionBody
  : formula
  | pigment | spline | transform
  | 'pattern' '{' (patternItem | listPattern | 'object' '{' patternObject '}' | ',')* '}'
  | 'internal' '(' integer ')'
  ;

// All in floats. From tightest to loosest:   * /     + -     comparisons     &     |
formula : term (('*' | '/' | '+' | '-' | comparator | '&' | '|') term)* ;

term
  : ('+' | '-') term
  | NUMBER
  | '(' formula ')'
  | mathFunction arguments
  | FUNCTION_ID arguments component?
  | ('sum' | 'prod') '(' counter=parameter ',' first=formula ',' last=formula ',' formula ')'
  | (NUMERIC_ID | constant) component?
  | parameter
  ;

arguments : '(' formula (',' formula)* ')' ;

// The other name is `hf`.
component : '.' (member | NAME) ;

// It hides a declared name. The words that we and POV-Ray 3.8 have added are not reserved.
parameter
  : 'x' | 'y' | 'z' | 'u' | 'v' | NAME | identifier
  | 'dictionary' | 'global' | 'grey' | 'grey_threshold' | 'mixed' | 'optional' | 'tau' | 'user_defined'
  | 'blend_gamma' | 'blend_mode' | 'bt709' | 'bt2020' | 'cmap' | 'lemon' | 'polarity' | 'potential'
  | 'centered' | 'file' | 'fuzz' | 'iterations' | 'mandelbulb' | 'max_bounces' | 'motion' | 'path_tracing'
  | 'power' | 'shutter' | 'tanglecube' | 'xyz'
  | 'coat' | 'principled' | 'shadow_catcher' | 'transmission'
  ;

identifier
  : NUMERIC_ID | STRING_ID | ARRAY_ID | DICTIONARY_ID | FUNCTION_ID | SPLINE_ID | TRANSFORM_ID
  | OBJECT_ID | CAMERA_ID | FOG_ID | RAINBOW_ID | SKY_SPHERE_ID
  | MATERIAL_ID | TEXTURE_ID | pigmentId | NORMAL_ID | FINISH_ID | INTERIOR_ID | MEDIA_ID
  | pigmentMapId | NORMAL_MAP_ID | SLOPE_MAP_ID | TEXTURE_MAP_ID
  ;
