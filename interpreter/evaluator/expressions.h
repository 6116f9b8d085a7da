#pragma once

#include "interpreter/evaluator/evaluator.h"

// Floats, vectors and colours. An expression is worked out as its tokens arrive.
namespace sdl {

/// Floats closer than this are equal, and one smaller than this is false.
inline constexpr double comparison_tolerance = 1e-10;

inline bool is_true(double value) { return std::abs(value) > comparison_tolerance; }

/// The token must be the current one, from `peek`.
bool starts_numbers(Evaluator& ev, const Token& token);
bool starts_color(Evaluator& ev, const Token& token);

/// Arithmetic, or a colour in any form. Comparisons need parentheses, since `<` and `>` also make vectors.
Numbers read_numbers(Evaluator& ev);
/// The same, for the value of a declaration or argument: see `Evaluator::peek_held`.
Numbers read_held_numbers(Evaluator& ev);
/// Five terms.
Numbers read_color(Evaluator& ev);
double read_float(Evaluator& ev);
double read_held_float(Evaluator& ev);
Vec3 read_vector(Evaluator& ev);
Vec2 read_uv(Evaluator& ev);

/// A float between brackets, where comparisons, `&`, `|` and `?:` need no parentheses of their own.
double read_enclosed_float(Evaluator& ev);
/// Truncates a value that was just read.
int to_int(Evaluator& ev, double value);

}  // namespace sdl
