// expect: ok
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Logic = function { x | y & z }
Same("& binds tighter than |", Logic(1, 0, 0), 1)
Same("truth is 1", Logic(0, 0.5, -2), 1)
#declare Order = function { (x < y) + 2*(x <= y) + 4*(x > y) + 8*(x >= y) + 16*(x = y) + 32*(x != y) }
Same("comparisons", <Order(1, 2, 0), Order(2, 2, 0), Order(3, 2, 0)>, <35, 26, 44>)
Same("equality is exact", Order(1, 1 + 1e-12, 0), 35)
#declare Signs = function { x - -y*+z - 8/4/2 }
Same("signs and order", Signs(1, 2, 3), 6)
#declare Aliases = function(u, v) { x + 10*v + 100*z }
Same("u is x, v is y, and a missing axis is zero", Aliases(1, 2), 21)
#declare Many = function { max(x, y, z, 2) + min(x, y, z) + mod(-x, 2) + int(-y/2) }
Same("built-ins", Many(5.5, 3, 1), 4)
#declare Table = array[2] { 3, 4 }
#declare Captured = function { Table[1]*x + pi }
Same("array elements and constants", Captured(2, 0, 0), 8 + pi)
