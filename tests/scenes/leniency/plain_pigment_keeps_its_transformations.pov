// expect: white
// A pattern that is given to a plain pigment starts from where that had been moved to. Unmoved, each would be black.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { orthographic location <0.5, 0.5, -3> direction z right 0.8*x up 0.6*y }

#default { finish { ambient 0 diffuse 0 emission 1 } }
#macro Squares() pigment { checker rgb 0, rgb 1 } #end
#macro Strip(Index) <0.1 + 0.16*Index, 0, 0.5>, <0.26 + 0.16*Index, 1, 0.6> #end
#declare Moved = box { Strip(0) translate -y pigment { rgb 0 } translate y }
object { Moved finish { phong 0 } Squares() }
box { Strip(1) pigment { rgb 0 translate y } Squares() }
box { Strip(2) texture { pigment { rgb 0 } translate y } Squares() }
box { Strip(3) pigment { bozo translate y } pigment { rgb 0 } Squares() }
// Here the pigment came after the move.
box { <0.74, -1, 0.5>, <0.9, 0, 0.6> translate y pigment { rgb 0 } pigment { checker rgb 1, rgb 0 } }
