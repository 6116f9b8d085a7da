#pragma once

#include <array>

#include "core/noise/noise.h"
#include "function/function.h"

// A user function runs as a tape: a list of instructions without jumps, each of which reads some registers
// and writes one. function/graph.h makes tapes; evaluate.cpp runs them a point at a time, lanes.cpp on a
// packet, and batch.cpp on points along a ray.
namespace sdl {

enum class Op : std::uint8_t {
  Parameter,  ///< The argument at `index`.
  Constant,   ///< `offset`.
  Affine,     ///< The input × `scale` + `offset`.
  Add,
  Subtract,
  Multiply,
  Divide,
  Less,
  LessEqual,
  Equal,
  Select,  ///< The second input if the first is negative, else the third.
  Noise,   ///< Of x, y, z and a generator, where 0 is the scene's.

  // `data` is a `Builtin`. All but the first have a SIMD form.
  Builtin,
  Abs,
  Sqrt,
  Min,
  Max,
  Floor,
  Ceil,
  Truncate,
  Mod,
  Sin,
  Cos,
  Tan,
  Atan,
  Atan2,
  Exp,
  Ln,
  Pow,

  // From here on, operations are costly and have no SIMD form. `data` is what each is named after.
  LibraryFunction,
  SampledField,
  Pattern,
  Pigment,  ///< This and the next give terms, which the `Term` instructions right after them read.
  Spline,
  Term,     ///< The one at `index`.
  Sum,      ///< Inputs are the first and last count, then the other arguments of the `Function` in `data`.
  Product,  ///< Likewise.
};

struct Operation {
  Op op;
  std::uint32_t index = 0;
  double scale = 1;
  double offset = 0;
  const void* data = nullptr;

  bool operator==(const Operation&) const = default;
};

using Register = std::uint16_t;

struct Instruction : Operation {
  Register target = 0;
  std::span<const Register> inputs;
};

struct Function {
  std::span<const Instruction> code;
  std::span<const Register> results;
  int parameter_count = 0;
  int register_count = 0;
  int most_inputs = 0;  ///< Of any one instruction.
  const NoiseSettings* noise = nullptr;
};

/// What the instructions of one evaluation share besides registers.
struct TapeState {
  const NoiseSettings* noise;
  std::size_t loop_turns = 0;
  std::array<double, 5> terms{};
};

/// Any operation but `Parameter`, on the values of its inputs.
SDL_KERNEL double apply(const Operation& operation, std::span<const double> inputs, TapeState& state);

/// The generator that the last input of `Op::Noise` names.
SDL_KERNEL inline int noise_generator(double input, const NoiseSettings& settings) {
  return input >= 1 && input < 4 ? static_cast<int>(input) : settings.generator;
}

}  // namespace sdl
