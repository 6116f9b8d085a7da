// Prints what the standard includes define, so that the built-in ones can be compared with POV-Ray's.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "colors.inc"
#include "consts.inc"
#include "finish.inc"
#include "math.inc"
#include "transforms.inc"
#include "rand.inc"
#include "arrays.inc"
#include "strings.inc"
#include "functions.inc"

#macro Say(Text) #debug concat("= ", Text, "\n") #end
#macro Show(Value) Say(vstr(5, Value + <0, 0, 0, 0, 0>, " ", 0, 6)) #end
#macro Try_On(Move)
  Show(vtransform(x, Move)) Show(vtransform(y, Move)) Show(vtransform(z, Move)) Show(vinv_transform(A, Move))
#end

Say("colors.inc")
Show(Aquamarine) Show(BakersChoc) Show(Black) Show(Blue) Show(BlueViolet) Show(Brass) Show(BrightGold) Show(Bronze)
Show(Bronze2) Show(Brown) Show(CadetBlue) Show(Clear) Show(CoolCopper) Show(Copper) Show(Coral) Show(CornflowerBlue)
Show(Cyan) Show(DarkBrown) Show(DarkGreen) Show(DarkOliveGreen) Show(DarkOrchid) Show(DarkPurple) Show(DarkSlateBlue)
Show(DarkSlateGray) Show(DarkSlateGrey) Show(DarkTan) Show(DarkTurquoise) Show(DarkWood) Show(DimGray) Show(DimGrey)
Show(DkGreenCopper) Show(DustyRose) Show(Feldspar) Show(Firebrick) Show(Flesh) Show(ForestGreen) Show(Gold)
Show(Goldenrod) Show(Gray) Show(Gray05) Show(Gray10) Show(Gray15) Show(Gray20) Show(Gray25) Show(Gray30) Show(Gray35)
Show(Gray40) Show(Gray45) Show(Gray50) Show(Gray55) Show(Gray60) Show(Gray65) Show(Gray70) Show(Gray75) Show(Gray80)
Show(Gray85) Show(Gray90) Show(Gray95) Show(Green) Show(GreenCopper) Show(GreenYellow) Show(Grey) Show(HuntersGreen)
Show(IndianRed) Show(Khaki) Show(LightBlue) Show(LightGray) Show(LightGrey) Show(LightSteelBlue) Show(LightWood)
Show(Light_Purple) Show(LimeGreen) Show(Magenta) Show(MandarinOrange) Show(Maroon) Show(Med_Purple)
Show(MediumAquamarine) Show(MediumBlue) Show(MediumForestGreen) Show(MediumGoldenrod) Show(MediumOrchid)
Show(MediumSeaGreen) Show(MediumSlateBlue) Show(MediumSpringGreen) Show(MediumTurquoise) Show(MediumVioletRed)
Show(MediumWood) Show(Mica) Show(MidnightBlue) Show(Navy) Show(NavyBlue) Show(NeonBlue) Show(NeonPink)
Show(NewMidnightBlue) Show(NewTan) Show(OldGold) Show(Orange) Show(OrangeRed) Show(Orchid) Show(PaleGreen) Show(Pink)
Show(Plum) Show(Quartz) Show(Red) Show(RichBlue) Show(Salmon) Show(Scarlet) Show(SeaGreen) Show(SemiSweetChoc)
Show(Sienna) Show(Silver) Show(SkyBlue) Show(SlateBlue) Show(SpicyPink) Show(SpringGreen) Show(SteelBlue)
Show(SummerSky) Show(Tan) Show(Thistle) Show(Turquoise) Show(VLightGray) Show(VLightGrey) Show(VeryDarkBrown)
Show(Very_Light_Purple) Show(Violet) Show(VioletRed) Show(Wheat) Show(White) Show(Yellow) Show(YellowGreen)
#for (Hue, -100, 400, 70)
  Show(CH2RGB(Hue)) Show(CHSL2RGB(<Hue, 0.4, 0.3, 0.1, 0.2>)) Show(CHSL2RGB(<Hue, 0.7, 0.8>))
  Show(CHSV2RGB(<Hue, 0.4, 0.3, 0.1, 0.2>)) Show(CRGB2HSL(CHSL2RGB(<Hue, 0.4, 0.7, 0.1, 0.2>)))
  Show(CRGB2HSV(CHSV2RGB(<Hue, 0.4, 0.3, 0.1, 0.2>)))
#end
Show(CRGB2HSL(White)) Show(CRGB2HSL(Gray30)) Show(CRGB2HSV(Black)) Show(CRGB2HSV(Cyan)) Show(CRGB2HSV(Magenta))
Show(CRGB2HSV(Yellow))

Say("consts.inc")
Show(e) Show(o) Show(xy) Show(yz) Show(xz) Show(Plane_Map) Show(Sphere_Map) Show(Cylinder_Map) Show(Torus_Map)
Show(Bi) Show(Norm) Show(Uniform_Fog) Show(Ground_Fog) Show(Hex_Blur1) Show(Hex_Blur2) Show(Hex_Blur3)
Show(Quartz_Glass_Dispersion) Show(Water_Dispersion) Show(Diamond_Dispersion) Show(Sapphire_Dispersion)
Show(Flint_Glass_Ior) Show(Crown_Glass_Ior) Show(Diamond_Ior) Show(Water_Ior) Show(Air_Ior) Show(Ice_Ior)
Show(Fluorite_Ior) Show(Plexiglas_Ior) Show(Gypsum_Ior) Show(Salt_Ior) Show(Quartz_Ior) Show(Citrine_Ior)
Show(Amethyst_Ior) Show(Beryl_Ior) Show(Aquamarine_Ior) Show(Emerald_Ior) Show(Topaz_Ior) Show(Apatite_Ior)
Show(Tourmaline_Ior) Show(Corundum_Ior) Show(Ruby_Ior) Show(Sapphire_Ior) Show(Quartz_Glass_Ior)
Show(Flint_Glass_Heavy_Ior) Show(Flint_Glass_Medium_Ior) Show(Flint_Glass_Light_Ior) Show(FoV_15) Show(FoV_30)
Show(FoV_45) Show(FoV_60) Show(FoV_75) Show(FoV_90) Show(FoV_105) Show(FoV_120) Show(FoV_135) Show(FoV_150)
Show(FoV_165) Show(ISOTROPIC_SCATTERING) Show(MIE_HAZY_SCATTERING) Show(MIE_MURKY_SCATTERING)
Show(RAYLEIGH_SCATTERING) Show(HENYEY_GREENSTEIN_SCATTERING)

Say("functions.inc")
Show(f_agate(-0.77, 0.13, 0.21)) Show(f_boxed(-0.77, 0.13, 0.21)) Show(f_bozo(-0.77, 0.13, 0.21))
Show(f_brick(-0.77, 0.13, 0.21)) Show(f_bumps(-0.77, 0.13, 0.21)) Show(f_checker(-0.77, 0.13, 0.21))
Show(f_crackle(-0.77, 0.13, 0.21)) Show(f_cylindrical(-0.77, 0.13, 0.21)) Show(f_dents(-0.77, 0.13, 0.21))
Show(f_granite(-0.77, 0.13, 0.21)) Show(f_hexagon(-0.77, 0.13, 0.21)) Show(f_leopard(-0.77, 0.13, 0.21))
Show(f_marble(-0.77, 0.13, 0.21)) Show(f_onion(-0.77, 0.13, 0.21)) Show(f_planar(-0.77, 0.13, 0.21))
Show(f_radial(-0.77, 0.13, 0.21)) Show(f_ripples(-0.77, 0.13, 0.21)) Show(f_spherical(-0.77, 0.13, 0.21))
Show(f_spotted(-0.77, 0.13, 0.21)) Show(f_waves(-0.77, 0.13, 0.21)) Show(f_wood(-0.77, 0.13, 0.21))
Show(f_wrinkles(-0.77, 0.13, 0.21)) Show(f_gradientX(-0.77, 0.13, 0.21)) Show(f_gradientY(-0.77, 0.13, 0.21))
Show(f_gradientZ(-0.77, 0.13, 0.21)) Show(f_mandel(-0.77, 0.13, 0.21)) Show(f_spiral1(-0.77, 0.13, 0.21))
Show(f_spiral2(-0.77, 0.13, 0.21)) Show(f_snoise3d(-0.77, 0.13, 0.21)) Show(f_sine_wave(-0.77, 0.13, 0.21))
Show(f_scallop_wave(-0.77, 0.13, 0.21)) Show(f_noise3d(-0.77, 0.13, 0.21)) Show(f_th(-0.77, 0.13, 0.21))
Show(f_ph(-0.77, 0.13, 0.21)) Show(f_r(-0.77, 0.13, 0.21)) Show(f_rounded_box(1, 2, 3, 0.1, 1, 1, 1))
Show(eval_pigment(pigment { gradient x }, <0.3, 0, 0>))

Say("math.inc")
#declare Values = array[7] { 3, 1, 4, 1.5, 9, 2, 6 }
#declare A = <1, -2, 3>;
#declare B = <0.5, 4, -1>;
#declare A5 = <1, 2, 3, 4, 5>;
#for (X, -3, 3, 0.75)
  Show(sind(X)) Show(cosd(X)) Show(tand(X)) Show(asind(X / 4)) Show(acosd(X / 4)) Show(atand(X)) Show(atan2d(X, -1))
  Show(even(X)) Show(odd(X)) Show(sgn(X)) Show(f_sqr(X)) Show(min3(X, 0, 1)) Show(max3(X, 0, 1)) Show(clip(X, -1, 2))
  Show(clamp(X, -1, 1.5)) Show(adj_range(X, 2, 5)) Show(adj_range2(X, 1, 3, 2, 7)) Show(Interpolate(X, -4, 3, A, B, X))
  Show(VPerp_To_Vector(<X, 1.5, -0.75>))
#end
Show(Mean(Values)) Show(Std_Dev(Values, 2))
#declare N = 7;  // POV-Ray's Histogram fails without it.
Histogram(Values, 3)
#for (I, 0, 4) Show(StatisticsArray[I]) #end
#for (I, 0, 2) Show(HistogramArray[I][0]) Show(HistogramArray[I][1]) #end
Show(VSqr(A)) Show(VPow(A, 3)) Show(VMin(A)) Show(VMax(A)) Show(VZero(A)) Show(VZero(0 * A)) Show(VEq(A, A))
Show(VEq(A, B)) Show(VDist(A, B)) Show(VWith_Len(A, 2)) Show(VPow5D(A5, 2)) Show(VZero5D(A5)) Show(VEq5D(A5, A5))
Show(VDot5D(A5, A5 + 1)) Show(VLength5D(A5)) Show(VCos_Angle(A, B)) Show(VAngle(A, B)) Show(VAngleD(A, B))
Show(VRotation(A, B, x)) Show(VRotationD(A, B, y)) Show(VRotation(A, B, 0 * x)) Show(VProject_Axis(A, B))
Show(VProject_Plane(A, B)) Show(VPerp_Adjust(A, B)) Show(VPerp_To_Plane(A, B))
#declare Wavy = function { sin(5 * x * y) + z }
#declare Quartic = function { x * x * y * z }
SetGradientAccuracy(0.1)
#declare Slope = fn_Gradient(Wavy)
#declare Slope_Along = fn_Gradient_Directional(Wavy, B)
#declare Outflow = fn_Divergence(Wavy, Quartic, Wavy)
Show(Slope(1, 2, 3)) Show(Slope_Along(1, 2, 3)) Show(Outflow(1, 2, 3)) Show(vGradient(Wavy, A))
Show(Gradient_Length(Wavy, A)) Show(Gradient_Directional(Wavy, A, B)) Show(Divergence(Wavy, Quartic, Quartic, A))
Show(vCurl(Wavy, Quartic, Quartic, A))

Say("transforms.inc")
#declare Brick = box { A, B }
#declare Path = spline { natural_spline -1, A, 0, B, 1, <3, 1, 2>, 2, <-4, 2, 2> }
Try_On(Shear_Trans(A, B, z)) Try_On(Matrix_Trans(A, B, z, x)) Try_On(Axial_Scale_Trans(A, 3))
Try_On(Axis_Rotate_Trans(A, 40)) Try_On(Rotate_Around_Trans(20 * A, B)) Try_On(Reorient_Trans(A, B))
Try_On(Reorient_Trans(A, A)) Try_On(Reorient_Trans(A, -A)) Try_On(Reorient_Trans(y, -y)) Try_On(Point_At_Trans(A))
Try_On(Point_At_Trans(-y)) Try_On(Center_Trans(Brick, x + z)) Try_On(Align_Trans(Brick, x - y, 3 * A))
#for (Time, -0.5, 1.5, 0.5) Try_On(Spline_Trans(Path, Time, <0.2, 1, 0>, 0.3, 0.8)) #end

Say("rand.inc")
#declare Ball = sphere { A, 2 }
#declare Odds = spline { linear_spline 0, 0.2 * y, 1, 0.7 * y }
#declare R = seed(7);
#for (I, 1, 12)
  Show(<rand(RdmA), rand(RdmB), rand(RdmC), rand(RdmD)>) Show(RRand(2, 5, R)) Show(SRand(R)) Show(VRand(R))
  Show(VRand_In_Box(A, B, R)) Show(VRand_On_Sphere(R)) Show(VRand_In_Sphere(R)) Show(VRand_In_Obj(Ball, R))
  Show(Rand_Cauchy(1, 2, R)) Show(Rand_Exp(3, R)) Show(Rand_Pareto(3, R)) Show(Rand_Weibull(2, 3, R))
  Show(Rand_Erlang(2, 3, R)) Show(Rand_Triangle(1, 5, 3.5, R)) Show((Rand_Spline(Odds, R))) Show(Rand_Normal(1, 2, R))
  Show(Rand_Gauss(1, 2, R)) Show(Rand_Lognormal(0.1, 0.5, R)) Show(Rand_Gamma(0.25 + I / 4, 2, R))
  Show(Rand_Beta(0.5, 3, R)) Show(Rand_Chi_Square(I, R)) Show(Rand_Student(I, R)) Show(Rand_F_Dist(I, 5, R))
  Show(Prob(0.4, R)) Show(Rand_Bernoulli(0.7, R)) Show(Rand_Geo(0.2, R)) Show(Rand_Binomial(9, 0.3, R))
  Show(Rand_Poisson(I / 2, R)) Show((Rand_Array_Item(Values, R)))
#end

Say("arrays.inc")
#macro List(Items) #for (I, 0, dimension_size(Items, 1) - 1) Show(Items[I]) #end #end
Reverse_Array(Values) List(Values)
Sort_Partial_Array(Values, 2, 5) List(Values)
Resize_Array(Values, 5) List(Values)
Resize_Array(Values, 40)
#for (I, 5, 39) #declare Values[I] = floor(20 * rand(R)); #end
Sort_Array(Values) List(Values)

Say("strings.inc")
Say(Str(1.5)) Say(VStr2D(<1, 2>)) Say(VStr(A)) Say(Vstr2D(<1, 2>, 5, 1)) Say(Vstr(A, -5, 1)) Say(CRGBStr(Coral, 0, 2))
Say(CRGBFTStr(Clear, 5, 2)) Say(Triangle_Str(A, B, x)) Say(Smooth_Triangle_Str(A, x, B, y, -A, z))
