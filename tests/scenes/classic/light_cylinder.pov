// expect: mean 0.5 0.5 0.5
// Halfway from radius to falloff.
#version 3.7;
#include "stage.inc"
Floor_Spot()
light_source { <2, 5, 0>, rgb 1 cylinder point_at 2 * x radius 1 falloff 3 }
