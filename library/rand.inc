// Random numbers. Each macro draws on its stream in the order that POV-Ray's does, so scenes keep their layout.

#ifndef (RAND_INC_TEMP)
#declare RAND_INC_TEMP = version;
#version 3.5;

#include "consts.inc"

#declare RdmA = seed(574647);
#declare RdmB = seed(324879);
#declare RdmC = seed(296735);
#declare RdmD = seed(978452);

// ---- Uniform

#macro RRand(Low, High, Stream) (Low + (High - Low) * rand(Stream)) #end
#macro SRand(Stream) (2 * rand(Stream) - 1) #end
#macro VRand(Stream) <rand(Stream), rand(Stream), rand(Stream)> #end
#macro VRand_In_Box(Low, High, Stream) (Low + (High - Low) * VRand(Stream)) #end

#macro VRand_On_Sphere(Stream)
  #local Longitude = 2 * pi * rand(Stream);
  #local Height = SRand(Stream);
  (<cos(Longitude), sin(Longitude), 0> * sqrt(1 - Height * Height) + Height * z)
#end

#macro VRand_In_Sphere(Stream) (pow(rand(Stream), 1 / 3) * VRand_On_Sphere(Stream)) #end

// Gives up, with its last try, on an object that has next to no inside.
#macro VRand_In_Obj(Thing, Stream)
  #local Point = <0, 0, 0>;
  #for (Try, 1, 10000)
    #local Point = VRand_In_Box(min_extent(Thing), max_extent(Thing), Stream);
    #if (inside(Thing, Point)) #break #end
  #end
  (Point)
#end

// ---- Continuous

#macro Rand_Cauchy(Centre, Width, Stream) (Centre + Width * tan(pi * (rand(Stream) - 0.5))) #end
#macro Rand_Exp(Rate, Stream) (-ln(rand(Stream)) / Rate) #end
#macro Rand_Pareto(Shape, Stream) pow(rand(Stream), -1 / Shape) #end
#macro Rand_Weibull(Size, Shape, Stream) (Size * pow(Rand_Exp(1, Stream), 1 / Shape)) #end

#macro Rand_Erlang(Size, Count, Stream)
  #local Total = 0;
  #for (I, 1, Count) #local Total = Total + Rand_Exp(1, Stream); #end
  (Size * Total)
#end

#macro Rand_Triangle(Low, High, Peak, Stream)
  #local Area = rand(Stream) * (High - Low);
  #if (Area <= Peak - Low) #local Value = Low + sqrt(Area * (Peak - Low));
  #else #local Value = High - sqrt((High - Low - Area) * (High - Peak));
  #end
  (Value)
#end

// From 0 to 1, with the spline's y as the density.
#macro Rand_Spline(Density, Stream)
  #local Value = rand(Stream);
  #while (rand(Stream) > Density(Value).y) #local Value = rand(Stream); #end
  (Value)
#end

// By the ratio of uniforms.
#macro Rand_Normal(Centre, Deviation, Stream)
  #local Value = 0;
  #while (true)
    #local Divisor = rand(Stream);
    #local Value = sqrt(8 / exp(1)) * (rand(Stream) - 0.5) / Divisor;
    #if (Value * Value <= -4 * ln(Divisor)) #break #end
  #end
  (Centre + Deviation * Value)
#end

// By the Box-Muller transform, whose second value waits here for the next call.
#declare Gauss_Next = false;

#macro Rand_Gauss(Centre, Deviation, Stream)
  #local Value = Gauss_Next;
  #declare Gauss_Next = false;
  #if (!Value)
    #local Turn = 2 * pi * rand(Stream);
    #local Reach = sqrt(-2 * ln(1 - rand(Stream)));
    #local Value = Reach * cos(Turn);
    #declare Gauss_Next = Reach * sin(Turn);
  #end
  (Centre + Deviation * Value)
#end

#macro Rand_Lognormal(Centre, Deviation, Stream) exp(Rand_Gauss(Centre, Deviation, Stream)) #end

// By rejection: Ahrens and Dieter's for a shape below 1, and Cheng's above.
#macro Rand_Gamma(Shape, Size, Stream)
  #if (Shape <= 0 | Size <= 0) #error "Rand_Gamma needs a shape and a scale above zero" #end
  #local Value = 0;
  #local Accepted = false;
  #while (!Accepted)
    #local Draw = rand(Stream);
    #if (Shape = 1)
      #local Value = -ln(Draw);
      #local Accepted = true;
    #elseif (Shape < 1)
      #local Span = 1 + Shape / exp(1);
      #if (Draw * Span <= 1)
        #local Value = pow(Draw * Span, 1 / Shape);
        #local Accepted = (rand(Stream) <= exp(-Value));
      #else
        #local Value = -ln(Span * (1 - Draw) / Shape);
        #local Accepted = (rand(Stream) <= pow(Value, Shape - 1));
      #end
    #else
      #local Root = sqrt(2 * Shape - 1);
      #local Logit = ln(Draw / (1 - Draw)) / Root;
      #local Value = Shape * exp(Logit);
      #local Accepted = (Shape + (Shape + Root) * Logit - Value >= ln(4 * Draw * Draw * rand(Stream)));
    #end
  #end
  (Size * Value)
#end

#macro Rand_Beta(Shape_A, Shape_B, Stream)
  #local First = Rand_Gamma(Shape_A, 1, Stream);
  (First / (First + Rand_Gamma(Shape_B, 1, Stream)))
#end

// The textbook's has shape and scale the other way round; this order gives POV-Ray's values.
#macro Rand_Chi_Square(Freedom, Stream) Rand_Gamma(2, Freedom / 2, Stream) #end

#macro Rand_Student(Freedom, Stream)
  (Rand_Gauss(0, 1, Stream) / sqrt(Rand_Chi_Square(Freedom, Stream) / Freedom))
#end

// The degrees of freedom are crossed, as in POV-Ray.
#macro Rand_F_Dist(Freedom_A, Freedom_B, Stream)
  (Rand_Chi_Square(Freedom_B, Stream) / Freedom_A * Freedom_B / Rand_Chi_Square(Freedom_A, Stream))
#end

// ---- Discrete

#macro Prob(Chance, Stream) (rand(Stream) < Chance) #end
#macro Rand_Bernoulli(Chance, Stream) Prob(Chance, Stream) #end
#macro Rand_Geo(Chance, Stream) floor(ln(rand(Stream)) / ln(1 - Chance)) #end

#macro Rand_Binomial(Trials, Chance, Stream)
  #local Hits = 0;
  #for (I, 1, Trials) #local Hits = Hits + Prob(Chance, Stream); #end
  (Hits)
#end

// One more than the textbook's, as in POV-Ray.
#macro Rand_Poisson(Expected, Stream)
  #local Arrivals = 0;
  #local Elapsed = 0;
  #while (Elapsed < Expected)
    #local Elapsed = Elapsed + Rand_Exp(1, Stream);
    #local Arrivals = Arrivals + 1;
  #end
  (Arrivals)
#end

#version RAND_INC_TEMP;
#end
