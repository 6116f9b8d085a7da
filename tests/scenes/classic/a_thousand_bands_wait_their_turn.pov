// expect: mean 0.5 0.5 0.5 0.01
// options: --strict
// Far more rays leave the pane than the work list holds at once.
#version 3.7;
#include "stage.inc"
Ray(-z, 0)
background { rgb 0.5 }
box { <-1, -1, 0>, 1 texture { Clear } interior { ior 1.5 dispersion 1.1 dispersion_samples 1000 } }
