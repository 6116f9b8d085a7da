#pragma once

#include "material/patterns/borrowed.h"
#include "material/patterns/cellular.h"
#include "material/patterns/density_file.h"
#include "material/patterns/fractal.h"
#include "material/patterns/geometric.h"
#include "material/patterns/images.h"
#include "material/patterns/lists.h"
#include "material/patterns/noisy.h"
#include "material/patterns/pavement.h"
#include "material/patterns/ripples.h"
#include "material/patterns/surface.h"
#include "material/patterns/tiling.h"

namespace sdl {

/// Blends all the entries of a map by their weights.
struct Average {};

/// Evaluates the only entry of a map at the surface's (u, v, 0).
struct UvMapping {};

/// A pattern is plain data with some of these members:
///
/// - `value(point, context)`: the raw value, before frequency, phase and wave.
/// - `tilt(point, context)`: what a unit of bump size adds to a normal, in place of the value's slope.
/// - `bend(normal, point, amount)`: the whole new normal.
/// - `values` and `tilts(points, count, settings, results)`: quicker forms for packets.
/// - `entries`: the length of its list, if its value is an index.
using PatternKind =
    OneOf<Agate, AngleOfIncidence, Average, Boxed, Bozo, Brick, BumpMap, Bumps, Cells, Checker, Crackle,
          CubicPattern, DensityFile, Dents, Facets, Falloff, FractalPattern, FunctionPattern, Gradient,
          Granite, GreyOfPigment, Hexagon, ImageMap, ImagePattern, Leopard, Marble, MaterialMap,
          ObjectPattern, Onion, Pavement, PenroseTiling, PeriodicTiling, Quilted, Radial, Ripples, Slope,
          Spiral, Spotted, Square, Triangular, UvMapping, Wood, Wrinkles>;

}  // namespace sdl
