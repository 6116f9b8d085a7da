#pragma once

#include "function/function.h"
#include "interpreter/reader.h"

namespace sdl {

/// What follows the word `function`: optional parameters, then the braces. A declared function is an `Entity`
/// that holds this pointer.
const Function* read_function(Reader& in);

/// The same, for a place that needs a float function of x, y and z.
const Function* read_point_function(Reader& in);

}  // namespace sdl
