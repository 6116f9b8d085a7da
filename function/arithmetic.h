#pragma once

#include <cmath>

#include "function/tape.h"

namespace sdl {

// With a NaN, these give their second and their first argument, as in POV-Ray's functions.
SDL_KERNEL inline double lesser_of(double a, double b) { return a < b ? a : b; }
SDL_KERNEL inline double greater_of(double a, double b) { return a < b ? b : a; }

/// Gives `use(formula)` for an operation that is a few machine instructions, and else `otherwise()`.
/// `formula(in)` reads its inputs as `in(i)`.
template <class Use, class Otherwise>
SDL_KERNEL [[gnu::always_inline]] inline auto with_arithmetic(const Operation& operation, Use use,
                                                              Otherwise otherwise) {
  switch (operation.op) {
    case Op::Constant: return use([offset = operation.offset](auto) { return offset; });
    case Op::Affine:
      return use(
          [scale = operation.scale, offset = operation.offset](auto in) { return in(0) * scale + offset; });
    case Op::Add: return use([](auto in) { return in(0) + in(1); });
    case Op::Subtract: return use([](auto in) { return in(0) - in(1); });
    case Op::Multiply: return use([](auto in) { return in(0) * in(1); });
    case Op::Divide: return use([](auto in) { return in(0) / in(1); });
    case Op::Less: return use([](auto in) { return in(0) < in(1) ? 1.0 : 0.0; });
    case Op::LessEqual: return use([](auto in) { return in(0) <= in(1) ? 1.0 : 0.0; });
    case Op::Equal: return use([](auto in) { return in(0) == in(1) ? 1.0 : 0.0; });
    case Op::Select:
      return use([](auto in) {
        const double if_negative = in(1), if_not = in(2);
        return in(0) < 0 ? if_negative : if_not;
      });
    case Op::Abs: return use([](auto in) { return std::abs(in(0)); });
    case Op::Min: return use([](auto in) { return lesser_of(in(0), in(1)); });
    case Op::Max: return use([](auto in) { return greater_of(in(0), in(1)); });
    case Op::Sqrt: return use([](auto in) { return std::sqrt(in(0)); });
    default: return otherwise();
  }
}

}  // namespace sdl
