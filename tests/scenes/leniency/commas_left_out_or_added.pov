// expect: ok
// Commas are optional between parameters and between counts, and one may be left over.
#version 3.7;
global_settings { assumed_gamma 1 }
#declare F = function (A B, C) { A - B*C }
#if (F(10 2 3) != 4) #error "the parameters are wrong" #end
#declare List = array[2] { 1, 2 },
global_settings { photons { count 10 expand_thresholds 0.2 20 } }
camera { blur_samples 2 4 }
camera { blur_samples 2, variance 0 }
