// expect: error 5
// message: must be higher
#version 3.7;
sor { 4, <1, 0>, <1, 1>,
  <1, 0.5>, <1, 3> }
