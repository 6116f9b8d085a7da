#include <alloca.h>

#include "core/cycles.h"
#include "core/limits.h"
#include "core/math/spline.h"
#include "function/arithmetic.h"
#include "function/builtins.h"
#include "function/library/library.h"
#include "function/sampled_field.h"
#include "function/tape.h"

namespace sdl {
namespace {

template <class T>
SDL_KERNEL const T& data_of(const Operation& operation) {
  return *static_cast<const T*>(operation.data);
}

SDL_KERNEL void run(const Function& function, std::span<const double> arguments, double* results,
                    TapeState& state);

/// Gives NaN once the evaluation has used up its turns.
SDL_KERNEL double run_loop(const Operation& operation, std::span<const double> inputs, TapeState& state) {
  const std::size_t count = inputs.size() - 1;
  auto* const arguments = static_cast<double*>(alloca(count * sizeof(double)));
  for (std::size_t i = 0; i < count; ++i) arguments[i] = inputs[i + 1];
  double total = operation.op == Op::Sum ? 0 : 1;
  for (arguments[0] = inputs[0]; arguments[0] <= inputs[1]; ++arguments[0]) {
    if (++state.loop_turns > limits::function_loop_turns) return std::numeric_limits<double>::quiet_NaN();
    double term = 0;
    run(data_of<Function>(operation), {arguments, count}, &term, state);
    total = operation.op == Op::Sum ? total + term : total * term;
  }
  return total;
}

/// The operations that need their inputs side by side.
SDL_KERNEL double apply_call(const Operation& operation, std::span<const double> inputs, TapeState& state) {
  const auto point = [&] { return Vec3(inputs[0], inputs[1], inputs[2]); };
  switch (operation.op) {
    case Op::LibraryFunction:
      return data_of<LibraryFunction>(operation).evaluate(inputs.data(), *state.noise);
    case Op::SampledField: return data_of<SampledField>(operation).value(point());
    case Op::Pattern: return value_at(data_of<Pattern>(operation), point());
    case Op::Pigment: {
      const Color color = color_at(data_of<Pigment>(operation), point());
      state.terms = {color.rgb.r, color.rgb.g, color.rgb.b, color.filter, color.transmit};
      return 0;
    }
    case Op::Spline: state.terms = data_of<Spline>(operation).value_at(inputs[0]); return 0;
    case Op::Sum:
    case Op::Product: return run_loop(operation, inputs, state);
    default: return data_of<Builtin>(operation).evaluate(inputs.data(), static_cast<int>(inputs.size()));
  }
}

/// `in(i)` reads an input. What is not worth a case here goes to `otherwise`.
template <class Input, class Otherwise>
SDL_KERNEL [[gnu::always_inline]] inline double step(const Operation& operation, const TapeState& state,
                                                     Input in, Otherwise otherwise) {
  return with_arithmetic(
      operation, [&](auto formula) { return formula(in); },
      [&] {
        if (operation.op == Op::Noise)
          return noise({in(0), in(1), in(2)}, noise_generator(in(3), *state.noise));
        return operation.op == Op::Term ? state.terms[operation.index] : otherwise();
      });
}

void run(const Function& function, std::span<const double> arguments, double* results, TapeState& state) {
  auto* const registers =
      static_cast<double*>(alloca((function.register_count + function.most_inputs) * sizeof(double)));
  double* const gathered = registers + function.register_count;
  for (const Instruction& instruction : function.code) {
    // Half of a usual tape is loads, and a plain branch is quicker than the switch.
    if (instruction.op <= Op::Constant) {
      registers[instruction.target] =
          instruction.op == Op::Constant ? instruction.offset : arguments[instruction.index];
      continue;
    }
    const auto in = [&](std::size_t i) { return registers[instruction.inputs[i]]; };
    registers[instruction.target] = step(instruction, state, in, [&] {
      for (std::size_t i = 0; i < instruction.inputs.size(); ++i) gathered[i] = in(i);
      return apply_call(instruction, {gathered, instruction.inputs.size()}, state);
    });
  }
  for (std::size_t i = 0; i < function.results.size(); ++i) results[i] = registers[function.results[i]];
}

}  // namespace

double apply(const Operation& operation, std::span<const double> inputs, TapeState& state) {
  const auto in = [&](std::size_t i) { return inputs[i]; };
  return step(operation, state, in, [&] { return apply_call(operation, inputs, state); });
}

int parameter_count(const Function& function) { return function.parameter_count; }
int result_count(const Function& function) { return static_cast<int>(function.results.size()); }

void evaluate(const Function& function, std::span<const double> arguments, double* results) {
  TapeState state{function.noise};
  run(function, arguments, results, state);
}

double evaluate(const Function& function, const Vec3& point) {
  const double arguments[] = {point.x, point.y, point.z};
  double result = 0;
  evaluate(function, arguments, &result);
  return result;
}

}  // namespace sdl
