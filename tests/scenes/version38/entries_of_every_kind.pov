// expect: ok
// An entry stands wherever a name of its kind can, and any word may be a key.
#version 3.8;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare K = dictionary {
  .size: 2, .x: <4, 5, 6>, .default: "plain", .include: "check.inc", .rgb: rgb <1, 0.5, 0> filter 0.25,
  .texture: texture { pigment { rgb 1 } } texture { pigment { rgbt 0.5 } },
  .pigment: pigment { gradient x }, .finish: finish { phong 1 }, .transform: transform { translate y },
  .square: function(A) { A*A }, .path: spline { 0, <0, 0> 1, <2, 4> },
  #for (I, 1, 3) [concat("n", str(I, 0, 0))]: I, #end
  .choice: #if (false) 1 #else -2 #end,
  ["last"]: array[2] { 7, 8 },
}
Eq("reserved words", K.size + K.x.x, 6)
EqS("words of directives", concat(K.default, K.include), "plaincheck.inc")
Eq("a colour", K.rgb.filter, 0.25)
Eq("grey", K.rgb.grey, K.rgb.gray)
Eq("a function", K.square(3), 9)
Eq("a spline", K.path(0.5).y, 2)
#declare F = function { K.square(x) + K.size + K.x.z + tau }
Eq("in a function", F(3, 0, 0), 17 + 2*pi)
Eq("from a loop", K.n1 + K.n2 + K["n3"], 6)
Eq("from a conditional", K.choice * K.last[1], -16)
#declare K.ball = sphere { 0, K.size texture { K.texture } transform { K.transform } }
object { K.ball }
box { 0, 1 pigment { K.pigment } finish { K.finish } }
#declare K.normal = <0, 0, 0>;
Eq("trace", trace(K.ball, 9*y, -y, K.normal).y + K.normal.y, 4)
Eq("a test passes over what is missing", defined(K.none.deeper[1]["still"]), 0)
Eq("also after an unknown name", defined(Nothing.key), 0)
#fopen K.file "entries.txt" write
#write (K.file, K.size, ",", 5, ",", 6)
#fclose K.file
Eq("closing removes the entry", defined(K.file), 0)
#macro Load(Into)
  #fopen local.Input "entries.txt" read
  #read (local.Input, Into.first, local.Second, Into.last[0])
  Eq("#read", Into.first + Second + Into.last[0], 13)
  Eq("the file's end", defined(Input), 0)
#end
Load(K)
Done(15)
