#pragma once

#include "core/one_of.h"
#include "material/all_patterns.h"  // The build writes it.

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
/// - `values` and `tilts(points, count, settings, results)`: in place of those, for a pattern whose steps,
///   such as noise, take a whole packet of any width.
/// - `reads_surface`: if `value` looks at the context's surface.
/// - `entries`: the length of its list, if its value is an index.
using PatternKind = OneOf<
#define TYPE(Name) Name,
#include "material/patterns/list.def"
    UvMapping>;

}  // namespace sdl
