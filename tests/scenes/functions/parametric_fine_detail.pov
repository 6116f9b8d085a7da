// expect: ok
// options: --strict
#version 3.7;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare Spring = parametric {
  function { (1 + 0.02*cos(v))*cos(u) }, function { u/80 + 0.02*sin(v) }, function { (1 + 0.02*cos(v))*sin(u) }
  <0, 0>, <64*pi, 2*pi> contained_by { box { -3, 3 } }
}
#for (Angle, 1, 200, 7)
  #declare Out = <cos(Angle), 0, sin(Angle)>;
  Near("the wire", trace(Spring, 2*Out + Angle/80*y, -Out), 1.02*Out + Angle/80*y, 2e-3)
#end

#macro Check(What, Height, Place, Wanted, Margin)
  #local Sheet = parametric {
    function { u }, function { Height(u, v) }, function { v } <-93, -93>, <100, 100> contained_by { box { -101, 101 } }
  }
  Near(What, trace(Sheet, <Place, 5, 0>, -y).y, Wanted, Margin)
#end
#declare Bump = function(u, v) { 0.5*exp(-20*(u*u + v*v)) }
#declare Spike = function(u, v) { exp(-100*sqrt(u*u + v*v)) }
#declare Pillar = function(u, v) { select(u*u + v*v - 1e-4, 1, 0) }
#declare Path = function { spline { linear_spline -1, <0, 0>, 7, <0, 0>, 7.01, <1, 0>, 7.02, <0, 0>, 9, <0, 0> } }
#declare Ridge = function(u, v) { Path(u).x }
#declare Rings = function { pattern { onion scale 40 sine_wave } }
#declare Swell = function(u, v) { Rings(u, 0, v) }
Check("a bump", Bump, 0.001, 0.5, 0.005)
Check("a spike", Spike, 0.002, exp(-0.2), 0.05)
Check("a pillar", Pillar, 0.005, 1, 1e-4)
Check("a spline's ridge", Ridge, 7.005, 0.5, 0.01)
Check("a pattern", Swell, 13, Rings(13, 0, 0), 0.05)

#declare Wide = parametric { function { u }, function { 0.3*sin(3*u) }, function { v } <-1e5, -1e5>, <1e5, 1e5> }
Near("a sheet far wider than its container", trace(Wide, <0.4, 5, 0.2>, -y).y, 0.3*sin(1.2), 1e-3)
