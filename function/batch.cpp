#include "function/batch.h"

#include <hwy/highway.h>
// This must follow highway.h.
#include <hwy/contrib/math/math-inl.h>

#include <vector>

#include "function/tape.h"

namespace sdl {
namespace {

namespace simd = hwy::HWY_NAMESPACE;
using Tag = simd::CappedTag<double, batch_size>;
using Doubles = simd::Vec<Tag>;

constexpr int batch_registers = 256;

HWY_INLINE Doubles all(double value) { return simd::Set(Tag(), value); }
HWY_INLINE Doubles one_if(simd::Mask<Tag> condition) { return simd::IfThenElseZero(condition, all(1)); }

// Where Highway's functions are accurate.
HWY_INLINE auto is_moderate_angle(Doubles a) { return simd::Abs(a) < all(39000); }
HWY_INLINE auto is_ordinary_positive(Doubles a) { return simd::And(a > all(1e-300), a < all(1e300)); }
HWY_INLINE auto is_safe_exponent(Doubles a) { return simd::Abs(a) < all(700); }

HWY_INLINE Doubles arc_tangent(Doubles y, Doubles x) {
  const Doubles angle = simd::Atan(Tag(), y / x);
  return angle + simd::IfThenElseZero(x < all(0), simd::CopySign(all(pi), y));
}

/// Runs one instruction on a batch.
class Step {
 public:
  Step(const Instruction& instruction, Batch* registers) : instruction_(instruction), registers_(registers) {}

  HWY_INLINE void run(const PointBatch& points, const NoiseSettings& settings) const {
    const Tag lanes;
    switch (instruction_.op) {
      case Op::Parameter: target() = points[instruction_.index]; return;
      case Op::Constant: return map([&] { return all(instruction_.offset); });
      case Op::Affine:
        return map(
            [a = all(instruction_.scale), b = all(instruction_.offset)](Doubles x) { return x * a + b; }, 0);
      case Op::Add: return map([](Doubles a, Doubles b) { return a + b; }, 0, 1);
      case Op::Subtract: return map([](Doubles a, Doubles b) { return a - b; }, 0, 1);
      case Op::Multiply: return map([](Doubles a, Doubles b) { return a * b; }, 0, 1);
      case Op::Divide: return map([](Doubles a, Doubles b) { return a / b; }, 0, 1);
      case Op::Less: return map([](Doubles a, Doubles b) { return one_if(a < b); }, 0, 1);
      case Op::LessEqual: return map([](Doubles a, Doubles b) { return one_if(a <= b); }, 0, 1);
      case Op::Equal: return map([](Doubles a, Doubles b) { return one_if(a == b); }, 0, 1);
      case Op::Select:
        return map([](Doubles a, Doubles b, Doubles c) { return simd::IfThenElse(a < all(0), b, c); }, 0, 1,
                   2);
      case Op::Abs: return map([](Doubles a) { return simd::Abs(a); }, 0);
      case Op::Sqrt: return map([](Doubles a) { return simd::Sqrt(a); }, 0);
      case Op::Min: return map([](Doubles a, Doubles b) { return simd::IfThenElse(a < b, a, b); }, 0, 1);
      case Op::Max: return map([](Doubles a, Doubles b) { return simd::IfThenElse(a < b, b, a); }, 0, 1);
      case Op::Floor: return map([](Doubles a) { return simd::Floor(a); }, 0);
      case Op::Ceil: return map([](Doubles a) { return simd::Ceil(a); }, 0);
      case Op::Truncate: return map([](Doubles a) { return simd::Trunc(a); }, 0);
      case Op::Mod: return map([](Doubles a, Doubles b) { return a - simd::Trunc(a / b) * b; }, 0, 1);
      default:
        if (!run_within_domain(lanes, settings)) run_each_point(settings);
    }
  }

 private:
  /// False if the operation has no SIMD form, or some point is beyond what that form can do.
  HWY_INLINE bool run_within_domain(Tag lanes, const NoiseSettings& settings) const {
    const auto attempt = [&](bool possible, auto formula, auto... inputs) {
      if (possible) map(formula, inputs...);
      return possible;
    };
    switch (instruction_.op) {
      case Op::Sin:
        return attempt(
            every(is_moderate_angle, 0), [&](Doubles a) { return simd::Sin(lanes, a); }, 0);
      case Op::Cos:
        return attempt(
            every(is_moderate_angle, 0), [&](Doubles a) { return simd::Cos(lanes, a); }, 0);
      case Op::Tan:
        return attempt(
            every(is_moderate_angle, 0), [&](Doubles a) { return simd::Sin(lanes, a) / simd::Cos(lanes, a); },
            0);
      case Op::Atan:
        return attempt(
            true, [&](Doubles a) { return simd::Atan(lanes, a); }, 0);
      case Op::Atan2:
        return attempt(every([](Doubles x) { return is_ordinary_positive(simd::Abs(x)); }, 1), arc_tangent, 0,
                       1);
      case Op::Exp:
        return attempt(
            every(is_safe_exponent, 0), [&](Doubles a) { return simd::Exp(lanes, a); }, 0);
      case Op::Ln:
        return attempt(
            every(is_ordinary_positive, 0), [&](Doubles a) { return simd::Log(lanes, a); }, 0);
      case Op::Pow:
        if (!attempt(
                every(is_ordinary_positive, 0), [&](Doubles a, Doubles b) { return simd::Log(lanes, a) * b; },
                0, 1) ||
            !every(is_safe_exponent, result)) {
          return false;
        }
        return attempt(
            true, [&](Doubles a) { return simd::Exp(lanes, a); }, result);
      case Op::Noise:
        if (!every([&](Doubles generator) { return generator == all(at(3)[0]); }, 3)) return false;
        noise(at(0), at(1), at(2), noise_generator(at(3)[0], settings), target());
        return true;
      default: return false;
    }
  }

  HWY_NOINLINE void run_each_point(const NoiseSettings& settings) const {
    TapeState state{&settings};
    std::array<double, 4> inputs{};
    const std::size_t count = instruction_.inputs.size();
    for (int point = 0; point < batch_size; ++point) {
      for (std::size_t i = 0; i < count; ++i) inputs[i] = registers_[instruction_.inputs[i]][point];
      target()[point] = apply(instruction_, {inputs.data(), count}, state);
    }
  }

  /// Stands for the target among the numbers of the inputs.
  static constexpr int result = -1;

  HWY_INLINE Batch& target() const { return registers_[instruction_.target]; }
  HWY_INLINE const Batch& at(int input) const {
    return input == result ? target() : registers_[instruction_.inputs[input]];
  }

  template <class Formula, class... Inputs>
  HWY_INLINE void map(Formula formula, Inputs... inputs) const {
    [&](double* to, const auto*... from) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < batch_size; i += simd::Lanes(Tag())) {
        simd::Store(formula(simd::Load(Tag(), from + i)...), Tag(), to + i);
      }
    }(target().data(), at(inputs).data()...);
  }

  template <class Test>
  HWY_INLINE bool every(Test test, int input) const {
    auto passed = test(simd::Load(Tag(), at(input).data()));
    for (std::size_t i = simd::Lanes(Tag()); i < batch_size; i += simd::Lanes(Tag())) {
      passed = simd::And(passed, test(simd::Load(Tag(), &at(input)[i])));
    }
    return simd::AllTrue(Tag(), passed);
  }

  const Instruction& instruction_;
  Batch* registers_;
};

template <class Test>
bool any_operation(const Function& function, Test test) {
  return std::any_of(function.code.begin(), function.code.end(),
                     [&](const Instruction& instruction) { return test(instruction.op); });
}

}  // namespace

bool can_batch(const Function& function) {
  return function.register_count <= batch_registers &&
         !any_operation(function, [](Op op) { return op >= Op::LibraryFunction; });
}

bool is_continuous(const Function& function) {
  constexpr Op jumping[] = {Op::Less,  Op::LessEqual, Op::Equal,   Op::Select,
                            Op::Floor, Op::Ceil,      Op::Truncate};
  return !any_operation(function, [&](Op op) {
    return op >= Op::LibraryFunction ||
           std::find(std::begin(jumping), std::end(jumping), op) != std::end(jumping);
  });
}

double degree(const Function& function) {
  std::vector<double> degrees(function.register_count);
  for (const Instruction& instruction : function.code) {
    const auto of = [&](int input) { return degrees[instruction.inputs[input]]; };
    double& result = degrees[instruction.target];
    switch (instruction.op) {
      case Op::Constant: result = 0; break;
      case Op::Parameter: result = 1; break;
      case Op::Affine: result = of(0); break;
      case Op::Add:
      case Op::Subtract: result = std::max(of(0), of(1)); break;
      case Op::Multiply: result = of(0) + of(1); break;
      case Op::Divide: result = of(1) == 0 ? of(0) : infinity; break;
      default: return infinity;
    }
  }
  return degrees[function.results[0]];
}

HWY_FLATTEN void evaluate_batch(const Function& function, const PointBatch& points, Batch& results) {
  Batch registers[batch_registers];
  for (const Instruction& instruction : function.code)
    Step(instruction, registers).run(points, *function.noise);
  results = registers[function.results[0]];
}

}  // namespace sdl
