// Mathematics of floats, arrays, vectors and fields.

#ifndef (MATH_INC_TEMP)
#declare MATH_INC_TEMP = version;
#version 3.5;

#include "functions.inc"

// ---- Floats

#declare sind = function(x) { sin(radians(x)) }
#declare cosd = function(x) { cos(radians(x)) }
#declare tand = function(x) { tan(radians(x)) }
#declare asind = function(x) { degrees(asin(x)) }
#declare acosd = function(x) { degrees(acos(x)) }
#declare atand = function(x) { degrees(atan(x)) }
#declare atan2d = function(x, y) { degrees(atan2(x, y)) }

#declare even = function(x) { mod(x, 2) = 0 }
#declare odd = function(x) { mod(x, 2) != 0 }
#declare sgn = function(x) { (x > 0) - (x < 0) }
#declare f_sqr = function(x) { x * x }
#declare min3 = function { min(x, y, z) }
#declare max3 = function { max(x, y, z) }

// Each brings x into the range from y to z: by stopping at its ends, by wrapping, and by stretching 0 to 1.
#declare clip = function { min(max(x, y), z) }
#declare clamp = function { x - (z - y) * floor((x - y) / (z - y)) }
#declare adj_range = function { y + x * (z - y) }

// Maps the range from y to z onto another.
#declare adj_range2 = function(x, y, z, _low, _high) { adj_range((x - y) / (z - y), _low, _high) }

// Goes from First to Last as Now goes from Start to Stop: as a power, or along a cosine if Power is 0.
#macro Interpolate(Now, Start, Stop, First, Last, Power)
  #local Share = (Now - Start) / (Stop - Start);
  #if (Power = 0) #local Share = (1 - cos(pi * Share)) / 2;
  #else #local Share = pow(Share, Power);
  #end
  (First + (Last - First) * Share)
#end

// ---- Statistics

#macro Mean(Values)
  #local Total = 0;
  #for (I, 0, dimension_size(Values, 1) - 1) #local Total = Total + Values[I]; #end
  (Total / dimension_size(Values, 1))
#end

#macro Std_Dev(Values, Centre)
  #local Total = 0;
  #for (I, 0, dimension_size(Values, 1) - 1) #local Total = Total + pow(Values[I] - Centre, 2); #end
  sqrt(Total / dimension_size(Values, 1))
#end

// Prints the count, mean, minimum, maximum and standard deviation, and declares them as StatisticsArray.
#macro GetStats(Values)
  #local Count = dimension_size(Values, 1);
  #local Centre = Mean(Values);
  #local Spread = Std_Dev(Values, Centre);
  #local Low = Values[0];
  #local High = Low;
  #for (I, 1, Count - 1)
    #local Low = min(Low, Values[I]);
    #local High = max(High, Values[I]);
  #end
  #declare StatisticsArray = array[5] { Count, Centre, Low, High, Spread }
  #debug concat(str(Count, 0, 0), " values from ", str(Low, 0, -1), " to ", str(High, 0, -1), ", mean ",
                str(Centre, 0, -1), ", standard deviation ", str(Spread, 0, -1), "\n")
#end

// Declares HistogramArray, in which each bin has its centre and its count.
#macro Histogram(Values, Bins)
  GetStats(Values)
  #local Low = StatisticsArray[2];
  #local Width = (StatisticsArray[3] - Low) / Bins;
  #declare HistogramArray = array[Bins][2];
  #for (Bin, 0, Bins - 1)
    #declare HistogramArray[Bin][0] = Low + (Bin + 0.5) * Width;
    #declare HistogramArray[Bin][1] = 0;
  #end
  #for (I, 0, dimension_size(Values, 1) - 1)
    #local Bin = 0;
    #if (Width > 0) #local Bin = min(floor((Values[I] - Low) / Width), Bins - 1); #end
    #declare HistogramArray[Bin][1] = HistogramArray[Bin][1] + 1;
  #end
#end

// ---- Vectors

#macro VSqr(V) (V * V) #end
#macro VPow(V, Power) <pow(V.x, Power), pow(V.y, Power), pow(V.z, Power)> #end
#macro VMin(V) min(V.x, V.y, V.z) #end
#macro VMax(V) max(V.x, V.y, V.z) #end
#macro VZero(V) (V.x = 0 & V.y = 0 & V.z = 0) #end
#macro VEq(A, B) VZero(A - B) #end
#macro VDist(A, B) vlength(A - B) #end
#macro VWith_Len(V, Length) (vnormalize(V) * Length) #end

#macro VPow5D(V, Power)
  <pow(V.x, Power), pow(V.y, Power), pow(V.z, Power), pow(V.filter, Power), pow(V.transmit, Power)>
#end
#macro VZero5D(V) (VZero(V) & V.filter = 0 & V.transmit = 0) #end
#macro VEq5D(A, B) VZero5D(A - B) #end
#macro VDot5D(A, B) (A.x * B.x + A.y * B.y + A.z * B.z + A.filter * B.filter + A.transmit * B.transmit) #end
#macro VLength5D(V) sqrt(VDot5D(V, V)) #end
#macro VNormalize5D(V) (V / VLength5D(V)) #end

#macro VCos_Angle(A, B) vdot(vnormalize(A), vnormalize(B)) #end
#macro VAngle(A, B) atan2(vlength(vcross(A, B)), vdot(A, B)) #end
#macro VAngleD(A, B) degrees(VAngle(A, B)) #end

// The angle from A to B, negative if the turn goes against Axis.
#macro VRotation(A, B, Axis) (VAngle(A, B) * select(vdot(Axis, vcross(A, B)), -1, 1)) #end
#macro VRotationD(A, B, Axis) degrees(VRotation(A, B, Axis)) #end

#macro VProject_Axis(V, Axis) (Axis * vdot(V, Axis) / vdot(Axis, Axis)) #end
#macro VProject_Plane(V, Axis) (V - VProject_Axis(V, Axis)) #end
#macro VPerp_Adjust(V, Axis) vnormalize(VProject_Plane(V, Axis)) #end
#macro VPerp_To_Plane(A, B) vnormalize(vcross(A, B)) #end

// A unit vector at right angles to V, and to the axis that V follows least.
#macro VPerp_To_Vector(V)
  #local Size = V * V + <0, 0, 0>;
  #local Least = (Size.z = VMin(Size) ? z : (Size.y = VMin(Size) ? y : x));
  #local Across = vcross(V, Least);
  #if (vlength(Across) > 0) #local Across = vnormalize(Across); #end
  (Across)
#end

// ---- Derivatives of functions of x, y and z, by central differences

#declare __Gradient_Fn_Accuracy_ = 0.001;
#macro SetGradientAccuracy(Step) #declare __Gradient_Fn_Accuracy_ = abs(Step); #end

// Along one axis.
#macro Math_Derivative(Field, At, Axis)
  #local Ahead = At + Axis * __Gradient_Fn_Accuracy_;
  #local Behind = At - Axis * __Gradient_Fn_Accuracy_;
  ((Field(Ahead.x, Ahead.y, Ahead.z) - Field(Behind.x, Behind.y, Behind.z)) / (2 * __Gradient_Fn_Accuracy_))
#end

#macro vGradient(Field, At)
  <Math_Derivative(Field, At, x), Math_Derivative(Field, At, y), Math_Derivative(Field, At, z)>
#end

#macro Gradient_Directional(Field, At, Direction) vdot(vGradient(Field, At), vnormalize(Direction)) #end
#macro Gradient_Length(Field, At) vlength(vGradient(Field, At)) #end

#macro Divergence(Field_X, Field_Y, Field_Z, At)
  (Math_Derivative(Field_X, At, x) + Math_Derivative(Field_Y, At, y) + Math_Derivative(Field_Z, At, z))
#end

#macro vCurl(Field_X, Field_Y, Field_Z, At)
  (vcross(vGradient(Field_X, At), x) + vcross(vGradient(Field_Y, At), y) + vcross(vGradient(Field_Z, At), z))
#end

// The remaining macros give functions.

#macro fn_Gradient(Field)
  #local H = __Gradient_Fn_Accuracy_;
  function {
    f_r(Field(x + H, y, z) - Field(x - H, y, z), Field(x, y + H, z) - Field(x, y - H, z),
        Field(x, y, z + H) - Field(x, y, z - H)) / (2 * H)
  }
#end

// The sum of three fields' derivatives along x, y and z, weighted by a vector's components.
#macro Math_Weighted_Derivatives(Field_X, Field_Y, Field_Z, Weights)
  #local H = __Gradient_Fn_Accuracy_;
  #local WX = Weights.x / (2 * H);
  #local WY = Weights.y / (2 * H);
  #local WZ = Weights.z / (2 * H);
  function {
    WX * (Field_X(x + H, y, z) - Field_X(x - H, y, z)) + WY * (Field_Y(x, y + H, z) - Field_Y(x, y - H, z))
    + WZ * (Field_Z(x, y, z + H) - Field_Z(x, y, z - H))
  }
#end

#macro fn_Divergence(Field_X, Field_Y, Field_Z) Math_Weighted_Derivatives(Field_X, Field_Y, Field_Z, <1, 1, 1>) #end

#macro fn_Gradient_Directional(Field, Direction)
  Math_Weighted_Derivatives(Field, Field, Field, vnormalize(Direction))
#end

#version MATH_INC_TEMP;
#end
