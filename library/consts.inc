// Named constants.

#ifndef (Consts_Inc_Temp)
#declare Consts_Inc_Temp = version;
#version 3.5;

// Euler's number, the origin and three diagonals
#declare e = 2.718281828459045;
#declare o = <0, 0, 0>;
#declare xy = <1, 1, 0>;
#declare xz = <1, 0, 1>;
#declare yz = <0, 1, 1>;

// For ior
#declare Air_Ior = 1.000292;
#declare Amethyst_Ior = 1.55;
#declare Apatite_Ior = 1.635;
#declare Aquamarine_Ior = 1.575;
#declare Beryl_Ior = 1.575;
#declare Citrine_Ior = 1.55;
#declare Corundum_Ior = 1.765;
#declare Crown_Glass_Ior = 1.51;
#declare Diamond_Ior = 2.47;
#declare Emerald_Ior = 1.575;
#declare Flint_Glass_Heavy_Ior = 1.8;
#declare Flint_Glass_Ior = 1.71;
#declare Flint_Glass_Light_Ior = 1.6;
#declare Flint_Glass_Medium_Ior = 1.63;
#declare Fluorite_Ior = 1.434;
#declare Gypsum_Ior = 1.525;
#declare Ice_Ior = 1.31;
#declare Plexiglas_Ior = 1.5;
#declare Quartz_Glass_Ior = 1.458;
#declare Quartz_Ior = 1.55;
#declare Ruby_Ior = 1.765;
#declare Salt_Ior = 1.544;
#declare Sapphire_Ior = 1.765;
#declare Topaz_Ior = 1.62;
#declare Tourmaline_Ior = 1.65;
#declare Water_Ior = 1.33;

// For dispersion
#declare Diamond_Dispersion = 1.035;
#declare Quartz_Glass_Dispersion = 1.012;
#declare Sapphire_Dispersion = 1.015;
#declare Water_Dispersion = 1.007;

// For map_type
#declare Plane_Map = 0;
#declare Sphere_Map = 1;
#declare Cylinder_Map = 2;
#declare Torus_Map = 5;

// For interpolate
#declare Bi = 2;
#declare Norm = 4;

// For fog_type
#declare Uniform_Fog = 1;
#declare Ground_Fog = 2;

// For scattering
#declare ISOTROPIC_SCATTERING = 1;
#declare MIE_HAZY_SCATTERING = 2;
#declare MIE_MURKY_SCATTERING = 3;
#declare RAYLEIGH_SCATTERING = 4;
#declare HENYEY_GREENSTEIN_SCATTERING = 5;

// For blur_samples: the counts that fill a hexagonal grid
#declare Hex_Blur1 = 7;
#declare Hex_Blur2 = 19;
#declare Hex_Blur3 = 37;

// The cotangent of half a field of view, in degrees
#declare FoV_165 = 0.131696;
#declare FoV_150 = 0.267991;
#declare FoV_135 = 0.414254;
#declare FoV_120 = 0.577391;
#declare FoV_105 = 0.76737;
#declare FoV_90 = 1.000046;
#declare FoV_75 = 1.303277;
#declare FoV_60 = 1.732113;
#declare FoV_45 = 2.414293;
#declare FoV_30 = 3.732166;
#declare FoV_15 = 7.595981;

#version Consts_Inc_Temp;
#end
