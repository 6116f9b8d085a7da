// expect: error 4
// message: more points than the 3 announced
#version 3.7;
prism { 0, 1, 3, <0, 0>, <1, 0>, <1, 1>, <0, 0> }
