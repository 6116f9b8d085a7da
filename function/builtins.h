#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/packet.h"

namespace sdl {

enum class Op : std::uint8_t;

/// A function from floats to a float. One row serves scene expressions and function bodies.
struct Builtin {
  std::string_view name;
  int least_arguments;
  int most_arguments;
  Op op;  ///< Its operation on a function's tape.
  std::uint8_t row;

  SDL_LARGE_KERNEL double evaluate(const double* arguments, int count) const;
  /// In each lane, of two arguments. One that takes a single argument ignores the second.
  void evaluate(const Packet<double>& first, const Packet<double>& second, int lanes,
                Packet<double>& results) const;
};

std::span<const Builtin> builtins();
/// Null if there is none.
const Builtin* find_builtin(std::string_view name);

}  // namespace sdl
