#pragma once

#include "core/spline.h"
#include "interpreter/reader.h"

namespace sdl {

/// The braces after the word `spline`. The knots live in the arena.
Spline read_spline(Reader& in);

/// Passes a word such as `cubic_spline`, if one is next.
std::optional<Spline::Kind> accept_spline_kind(Reader& in);

}  // namespace sdl
