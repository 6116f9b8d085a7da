// expect: error 6
// message: needs 3 items
// An initializer must fill its array.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare List = array[3] { 1, 2 }
