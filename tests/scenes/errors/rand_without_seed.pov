// expect: error 6
// message: 'seed'
// A stream must come from seed.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare A = rand(3);
