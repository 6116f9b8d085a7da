// expect: error 6
// message: #break must be inside
// #break with nothing to leave.
#version 3.7;
global_settings { assumed_gamma 1 }
#break
