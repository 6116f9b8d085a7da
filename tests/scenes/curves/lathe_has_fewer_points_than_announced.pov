// expect: error 4
// message: point 3 of 9000000
#version 3.7;
lathe { 9000000, <1, 0>, <1, 1> }
