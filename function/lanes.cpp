#include "function/lanes.h"

#include <alloca.h>

#include "core/cycles.h"
#include "core/limits.h"
#include "core/noise/lanes.h"
#include "function/arithmetic.h"
#include "function/builtins.h"

namespace sdl {
namespace {

/// Of a function and the loops that it is in. They lie on the stack.
constexpr int most_registers = 96;

using Values = Packet<double>;

/// Runs a tape on a packet.
class LaneTape {
 public:
  /// `room` is how many registers its loops may take.
  LaneTape(int count, TapeState& state, Values* registers, int room)
      : count_(count), state_(state), registers_(registers), room_(room) {}

  static void run(const Function& function, const Values* const* arguments, int count, Values* results,
                  TapeState& state, int room) {
    auto* const registers = static_cast<Values*>(
        __builtin_alloca_with_align(function.register_count * sizeof(Values), 8 * alignof(Values)));
    LaneTape tape(count, state, registers, room - function.register_count);
    for (const Instruction& instruction : function.code) {
      if (instruction.op == Op::Parameter) {
        tape.copy(*arguments[instruction.index], registers[instruction.target]);
      } else {
        tape.step(instruction);
      }
    }
    for (const Register result : function.results) tape.copy(registers[result], *results++);
  }

 private:
  const Values& input(const Instruction& instruction, std::size_t number) const {
    return registers_[instruction.inputs[number]];
  }

  void copy(const Values& from, Values& to) const {
    compute(to, count_, [&](int lane) { return from[lane]; });
  }

  bool is_uniform(const Values& values) const {
    return count_lanes(count_, [&, first = values[0]](int lane) { return values[lane] != first; }) == 0;
  }

  [[gnu::flatten]] void step(const Instruction& instruction) {
    Values& target = registers_[instruction.target];
    const Values* inputs[3] = {&target, &target, &target};
    for (std::size_t i = 0; i < std::min(instruction.inputs.size(), std::size(inputs)); ++i)
      inputs[i] = &input(instruction, i);
    with_arithmetic(
        instruction,
        [&](auto formula) {
          compute(target, count_, [formula, &a = *inputs[0], &b = *inputs[1], &c = *inputs[2]](int lane) {
            return formula([&](int number) { return (number == 0 ? a : number == 1 ? b : c)[lane]; });
          });
        },
        [&] { call(instruction, target); });
  }

  [[gnu::noinline]] void call(const Instruction& instruction, Values& target) {
    const std::size_t inputs = instruction.inputs.size();
    if (instruction.op == Op::Term) return copy(terms_[instruction.index], target);
    if (instruction.op > Op::Builtin && instruction.op < Op::LibraryFunction && inputs <= 2) {
      return static_cast<const Builtin*>(instruction.data)
          ->evaluate(input(instruction, 0), input(instruction, inputs - 1), count_, target);
    }
    if (instruction.op == Op::Pattern || instruction.op == Op::Pigment ||
        (instruction.op == Op::Noise && is_uniform(input(instruction, 3))))
      return look_up(instruction, target);
    if ((instruction.op == Op::Sum || instruction.op == Op::Product) && loops_together(instruction))
      return loop(instruction, target);
    call_singly(instruction, target);
  }

  void look_up(const Instruction& instruction, Values& target) {
    Packet<Vec3> points;
    copy(input(instruction, 0), points.x);
    copy(input(instruction, 1), points.y);
    copy(input(instruction, 2), points.z);
    if (instruction.op == Op::Noise)
      return noise(points, count_, noise_generator(input(instruction, 3)[0], *state_.noise), target);
    if (instruction.op == Op::Pattern)
      return find_values_at(*static_cast<const Pattern*>(instruction.data), points, count_, target);
    Packet<Color> colors;
    find_colors_at(*static_cast<const Pigment*>(instruction.data), points, count_, colors);
    Values* term = terms_;
    for (const auto* channel :
         {&colors.rgb.x, &colors.rgb.y, &colors.rgb.z, &colors.filter, &colors.transmit})
      compute(*term++, count_, [&](int lane) { return (*channel)[lane]; });
  }

  bool loops_together(const Instruction& instruction) const {
    return static_cast<const Function*>(instruction.data)->register_count <= room_ &&
           is_uniform(input(instruction, 0)) && is_uniform(input(instruction, 1));
  }

  void loop(const Instruction& instruction, Values& target) {
    Values counter, term, total;
    const std::size_t count = instruction.inputs.size() - 1;
    auto* const arguments = static_cast<const Values**>(alloca(count * sizeof(void*)));
    for (std::size_t i = 0; i < count; ++i) arguments[i] = i == 0 ? &counter : &input(instruction, i + 1);
    fill(total, count_, instruction.op == Op::Sum ? 0 : 1);
    double turn = input(instruction, 0)[0];
    while (turn <= input(instruction, 1)[0]) {
      if (++state_.loop_turns > limits::function_loop_turns)
        return fill(target, count_, std::numeric_limits<double>::quiet_NaN());
      fill(counter, count_, turn++);
      // The frames of a loop take about as much stack as 16 registers.
      run(*static_cast<const Function*>(instruction.data), arguments, count_, &term, state_, room_ - 16);
      instruction.op == Op::Sum ? compute(total, count_, [&](int lane) { return total[lane] + term[lane]; })
                                : compute(total, count_, [&](int lane) { return total[lane] * term[lane]; });
    }
    copy(total, target);
  }

  void call_singly(const Instruction& instruction, Values& target) {
    const std::size_t count = instruction.inputs.size();
    auto* const inputs = static_cast<double*>(alloca(count * sizeof(double)));
    const TapeState before = state_;
    for (int lane = 0; lane < count_; ++lane) {
      for (std::size_t i = 0; i < count; ++i) inputs[i] = input(instruction, i)[lane];
      TapeState own = before;
      target.set(lane, apply(instruction, {inputs, count}, own));
      state_.loop_turns = std::max(state_.loop_turns, own.loop_turns);
      for (std::size_t i = 0; instruction.op == Op::Spline && i < own.terms.size(); ++i)
        terms_[i].set(lane, own.terms[i]);
    }
  }

  const int count_;
  TapeState& state_;
  Values* const registers_;
  const int room_;
  Values terms_[5];
};

}  // namespace

void evaluate(const Function& function, const Packet<Vec3>& points, int count, Packet<double>* results) {
  if (count >= fewest_lanes && function.register_count <= most_registers) {
    TapeState state{function.noise};
    const Values* const arguments[] = {&points.x, &points.y, &points.z};
    LaneTape::run(function, arguments, count, results, state, most_registers);
    // The lanes share their count of turns, and one must not use up another's.
    if (state.loop_turns <= limits::function_loop_turns) return;
  }
  for (int lane = 0; lane < count; ++lane) {
    const double arguments[] = {points.x[lane], points.y[lane], points.z[lane]};
    double own[5] = {};
    evaluate(function, arguments, own);
    for (std::size_t i = 0; i < function.results.size(); ++i) results[i].set(lane, own[i]);
  }
}

}  // namespace sdl
