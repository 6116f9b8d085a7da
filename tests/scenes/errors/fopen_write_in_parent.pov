// expect: error 6
// message: may write only under
// The folder above the scene is not writable.
#version 3.7;
global_settings { assumed_gamma 1 }
#fopen Out "../escaped.tmp" write
