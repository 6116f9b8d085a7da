#include "function/enclosure.h"

#include <optional>
#include <vector>

#include "core/limits.h"
#include "core/math/spline.h"
#include "function/builtins.h"
#include "function/tape.h"

namespace sdl {
namespace {

Enclosure nowhere() { return {Range::none()}; }

bool is_fixed(const Enclosure& a) {
  return a.value.width() == 0 && a.slope[0].is_zero() && a.slope[1].is_zero();
}

Enclosure with_flaws_of(const Enclosure& source, Enclosure result) {
  result.rough = max(result.rough, source.rough);
  result.torn |= source.torn;
  return result;
}

/// Notes a crease where `cause` passes some value.
Enclosure creased(const Enclosure& cause, Enclosure result) {
  const Vec2 rates(cause.slope[0].magnitude(), cause.slope[1].magnitude());
  const double fastest = std::max(rates.x, rates.y);
  if (fastest > 0 && fastest < infinity) result.rough = max(result.rough, rates / fastest);
  return with_flaws_of(cause, result);
}

Enclosure torn(const Enclosure& cause, Enclosure result) {
  result.torn = true;
  return creased(cause, result);
}

/// Applies `combine` to the values, and to each pair of derivatives.
template <class Combine>
Enclosure termwise(const Enclosure& a, const Enclosure& b, Combine combine) {
  return {combine(a.value, b.value),
          {combine(a.slope[0], b.slope[0]), combine(a.slope[1], b.slope[1])},
          {combine(a.bend[0], b.bend[0]), combine(a.bend[1], b.bend[1])},
          combine(a.twist, b.twist),
          max(a.rough, b.rough),
          a.torn || b.torn};
}

Enclosure either(const Enclosure& a, const Enclosure& b) {
  if (a.value.empty() || b.value.empty()) return a.value.empty() ? b : a;
  return termwise(a, b, [](Range x, Range y) { return hull(x, y); });
}

Enclosure operator+(const Enclosure& a, const Enclosure& b) { return termwise(a, b, std::plus<>()); }
Enclosure operator-(const Enclosure& a, const Enclosure& b) { return termwise(a, b, std::minus<>()); }

Enclosure scaled(const Enclosure& a, double scale, double offset = 0) {
  if (a.value.empty()) return a;
  Enclosure result =
      termwise(a, a, [&](Range x, Range) { return Range::between(x.low * scale, x.high * scale); });
  result.value = result.value + offset;
  return result;
}

Enclosure operator*(const Enclosure& a, const Enclosure& b) {
  Enclosure result = termwise(a, b, [&](Range x, Range y) { return x * b.value + a.value * y; });
  result.value = a.value * b.value;
  for (int way = 0; way < 2; ++way) {
    const Range both = a.slope[way] * b.slope[way];
    result.bend[way] = result.bend[way] + both + both;
    result.twist = result.twist + a.slope[way] * b.slope[1 - way];
  }
  return result;
}

/// The chain rule, for a function of `a` that has this value and these derivatives.
Enclosure chained(const Enclosure& a, Range value, Range first, Range second) {
  Enclosure result = termwise(a, a, [&](Range x, Range) { return first * x; });
  result.value = value;
  for (int way = 0; way < 2; ++way) result.bend[way] = result.bend[way] + second * square(a.slope[way]);
  result.twist = result.twist + second * (a.slope[0] * a.slope[1]);
  return result;
}

/// For a function that is a number only in `domain`, and is steep at the ends of that. `rule` gets the part
/// of `a`'s value that lies inside.
template <class Rule>
Enclosure within(Range domain, const Enclosure& a, Rule rule) {
  const Range inside = overlap(a.value, domain);
  if (inside.empty()) return nowhere();
  const Enclosure result = rule(inside);
  if (a.value.low < domain.low || a.value.high > domain.high) return torn(a, result);
  return inside.low == domain.low || inside.high == domain.high ? creased(a, result) : result;
}

Enclosure squared(const Enclosure& a) { return chained(a, square(a.value), a.value + a.value, 2); }

Enclosure operator/(const Enclosure& a, const Enclosure& b) {
  if (is_fixed(b) && !b.value.is_zero()) return with_flaws_of(b, scaled(a, 1 / b.value.low));
  const Range r = reciprocal(b.value);
  const Enclosure result = a * chained(b, r, -square(r), 2 * r * square(r));
  return b.value.holds(0) ? torn(b, result) : result;
}

/// `a` where `test` is negative, and `b` where it is positive. Touching zero counts as crossing it, since a
/// point on the rectangle's edge may belong to either side.
template <class Flaw>
Enclosure chosen(const Enclosure& test, const Enclosure& a, const Enclosure& b, Flaw flaw) {
  if (test.value.holds(0) && !is_fixed(test)) return flaw(test, either(a, b));
  return test.value.low < 0 ? a : b;
}

Enclosure selected(const Enclosure& test, const Enclosure& if_negative, const Enclosure& otherwise) {
  return with_flaws_of(test, chosen(test, if_negative, otherwise, torn));
}

Enclosure lesser(const Enclosure& a, const Enclosure& b) {
  Enclosure result = chosen(a - b, a, b, creased);
  result.value = {std::min(a.value.low, b.value.low), std::min(a.value.high, b.value.high)};
  return result;
}

Enclosure greater(const Enclosure& a, const Enclosure& b) {
  return scaled(lesser(scaled(a, -1), scaled(b, -1)), -1);
}

Enclosure absolute(const Enclosure& a) {
  Enclosure result = chosen(a, scaled(a, -1), a, creased);
  result.value = abs(a.value);
  return result;
}

Enclosure rounded(const Enclosure& a, double (*round)(double)) {
  const Enclosure result{a.value.through(round)};
  const bool steps =
      round(std::nextafter(a.value.low, -infinity)) != round(std::nextafter(a.value.high, infinity));
  return steps ? torn(a, result) : with_flaws_of(a, result);
}

Enclosure remainder_of(const Enclosure& a, const Enclosure& b) {
  Enclosure result = a - rounded(a / b, std::trunc) * b;
  const double most = b.value.magnitude();
  result.value = result.value.through(
      [&](double x) { return std::clamp(x, a.value.low < 0 ? -most : 0, a.value.high > 0 ? most : 0); });
  return result;
}

Enclosure sine(const Enclosure& a) {
  const Range value = sin(a.value);
  return chained(a, value, cos(a.value), -value);
}

Enclosure cosine(const Enclosure& a) { return sine(scaled(a, 1, pi / 2)); }

Enclosure exponential(const Enclosure& a) {
  const Range value = a.value.through([](double x) { return std::exp(x); });
  return chained(a, value, value, value);
}

Enclosure logarithm(const Enclosure& a) {
  return within({0, infinity}, a, [&](Range x) {
    return chained(a, x.through([](double y) { return std::log(y); }), reciprocal(x), -square(reciprocal(x)));
  });
}

Enclosure raised_to(const Enclosure& a, double exponent) {
  if (exponent == std::trunc(exponent) && a.value.low < 0) {
    return std::fmod(exponent, 2) == 0 ? raised_to(absolute(a), exponent)
                                       : a * raised_to(absolute(a), exponent - 1);
  }
  return within({0, infinity}, a, [&](Range x) {
    return chained(a, power(x, exponent), exponent * power(x, exponent - 1),
                   exponent * (exponent - 1) * power(x, exponent - 2));
  });
}

Enclosure inverse_tangent(const Enclosure& a) {
  const Range first = reciprocal(1 + square(a.value));
  return chained(a, a.value.through([](double x) { return std::atan(x); }), first,
                 -2 * a.value * square(first));
}

Enclosure angle_of(const Enclosure& y, const Enclosure& x) {
  if (x.value.low > 0) return inverse_tangent(y / x);
  if (!y.value.holds(0)) return scaled(inverse_tangent(x / y), -1, std::copysign(pi / 2, y.value.low));
  Enclosure result = torn(y, inverse_tangent(y / x));
  result.value = {-pi, pi};
  return result;
}

Enclosure inverse_sine(const Enclosure& a) {
  return within({-1, 1}, a, [&](Range x) {
    const Range first = power(1 - square(x), -0.5);
    return chained(a, x.through([](double y) { return std::asin(y); }), first, x * first * square(first));
  });
}

/// The built-in functions that have no operation of their own.
std::optional<Enclosure> enclose_builtin(std::string_view name, const Enclosure& a, const Enclosure& last) {
  if (name == "radians") return scaled(a, radians(1));
  if (name == "degrees") return scaled(a, 1 / radians(1));
  if (name == "log") return scaled(logarithm(a), std::numbers::log10e);
  if (name == "div") return rounded(a / last, std::trunc);
  if (name == "asin") return inverse_sine(a);
  if (name == "acos") return scaled(inverse_sine(a), -1, pi / 2);
  if (name == "atanh") return scaled(logarithm(scaled(a, 1, 1)) - logarithm(scaled(a, -1, 1)), 0.5);
  if (name == "sinh" || name == "cosh") {
    const Range odd = a.value.through([](double x) { return std::sinh(x); });
    const Range even = abs(a.value).through([](double x) { return std::cosh(x); });
    return name == "sinh" ? chained(a, odd, even, odd) : chained(a, even, odd, even);
  }
  if (name == "tanh") {
    const Range value = a.value.through([](double x) { return std::tanh(x); });
    return chained(a, value, 1 - square(value), -2 * value * (1 - square(value)));
  }
  if (name == "asinh") {
    const Range first = power(square(a.value) + 1, -0.5);
    return chained(a, a.value.through([](double x) { return std::asinh(x); }), first,
                   -a.value * first * square(first));
  }
  if (name == "acosh") {
    return within({1, infinity}, a, [&](Range x) {
      const Range first = power(square(x) - 1, -0.5);
      return chained(a, x.through([](double y) { return std::acosh(y); }), first, -x * first * square(first));
    });
  }
  return std::nullopt;
}

using EnclosedTerms = std::array<Enclosure, std::tuple_size_v<Spline::Value>>;

/// Between two knots a spline is a cubic, so four of its values give the Bézier points that bound it.
EnclosedTerms enclose_spline_piece(const Spline& spline, const Enclosure& at, Range piece) {
  std::array<Spline::Value, 4> samples;
  for (int i = 0; i < 4; ++i) samples[i] = spline.value_at(piece.low + piece.width() * i / 3);
  EnclosedTerms terms;
  for (int term = 0; term < spline.size; ++term) {
    const double a = samples[0][term];
    const double d = samples[3][term];
    const double b = (-5 * a + 18 * samples[1][term] - 9 * samples[2][term] + 2 * d) / 6;
    const double c = (2 * a - 9 * samples[1][term] + 18 * samples[2][term] - 5 * d) / 6;
    terms[term] = chained(at, hull(Range::between(a, b), Range::between(c, d)),
                          hull(Range::between(b - a, c - b), d - c) * (3 / piece.width()),
                          Range::between(a - 2 * b + c, b - 2 * c + d) * (6 / square(piece.width())));
  }
  return terms;
}

EnclosedTerms enclose_spline(const Spline& spline, const Enclosure& at) {
  const std::span<const Spline::Knot> knots = spline.knots;
  const auto still_at = [&](double place) {
    const Spline::Value value = spline.value_at(place);
    EnclosedTerms terms;
    for (int term = 0; term < spline.size; ++term) terms[term] = with_flaws_of(at, {value[term]});
    return terms;
  };
  if (at.value.high < knots.front().at || at.value.low > knots.back().at || is_fixed(at))
    return still_at(at.value.low);

  EnclosedTerms terms;
  terms.fill(nowhere());
  const auto include = [&](const EnclosedTerms& more) {
    for (std::size_t term = 0; term < terms.size(); ++term) terms[term] = either(terms[term], more[term]);
  };
  if (at.value.low <= knots.front().at) include(still_at(knots.front().at));
  if (at.value.high >= knots.back().at) include(still_at(knots.back().at));
  const auto first = std::partition_point(knots.begin() + 1, knots.end(),
                                          [&](const Spline::Knot& knot) { return knot.at < at.value.low; });
  // Cubic and natural splines have corners only where they start and stop.
  const int ends = spline.kind == Spline::Kind::Cubic     ? 2
                   : spline.kind == Spline::Kind::Natural ? 1
                                                          : std::numeric_limits<int>::max();
  bool has_corner = at.value.low <= knots.front().at;
  for (auto knot = first; knot != knots.end() && knot[-1].at <= at.value.high; ++knot) {
    // A much shorter piece would lose its derivatives to rounding.
    const Range whole{knot[-1].at, knot->at};
    include(enclose_spline_piece(spline, at, overlap(whole, at.value + Range(-1e-3, 1e-3) * whole.width())));
    has_corner |= knot->at <= at.value.high && std::min(knot - knots.begin(), knots.end() - knot - 1) < ends;
  }
  for (Enclosure& term : terms) term = has_corner ? creased(at, term) : term;
  return terms;
}

class Encloser {
 public:
  explicit Encloser(const NoiseSettings* noise) : state_{noise} {}

  void run(const Function& function, std::span<const Enclosure> arguments, Enclosure* results) {
    std::vector<Enclosure> registers(function.register_count);
    for (const Instruction& instruction : function.code) {
      registers[instruction.target] =
          instruction.op == Op::Parameter ? arguments[instruction.index] : step({instruction, registers});
    }
    for (std::size_t i = 0; i < function.results.size(); ++i) results[i] = registers[function.results[i]];
  }

 private:
  struct Call {
    const Instruction& instruction;
    std::span<const Enclosure> registers;

    std::size_t size() const { return instruction.inputs.size(); }
    const Enclosure& operator[](std::size_t input) const { return registers[instruction.inputs[input]]; }
  };

  Enclosure step(const Call& in) {
    unsigned unbounded = 0;
    bool lacks_input = false;
    for (std::size_t i = 0; i < in.size(); ++i) {
      unbounded |= in[i].unbounded;
      lacks_input |= in[i].value.empty();
    }
    std::optional<Enclosure> result = lacks_input ? without_input(in) : bounded(in);
    if (!result) result = sampled(in);
    result->unbounded |= unbounded;
    return *result;
  }

  /// The operations that can give a number even though an input is none.
  std::optional<Enclosure> without_input(const Call& in) {
    switch (in.instruction.op) {
      case Op::Select: return selected(in[0], in[1], in[2]);
      case Op::Min:
      case Op::Max: return either(in[0], in[1]);
      case Op::Less:
      case Op::LessEqual:
      case Op::Equal: return Enclosure{0};
      default: return nowhere();
    }
  }

  std::optional<Enclosure> bounded(const Call& in) {
    const Instruction& instruction = in.instruction;
    switch (instruction.op) {
      case Op::Constant: return Enclosure{instruction.offset};
      case Op::Affine: return scaled(in[0], instruction.scale, instruction.offset);
      case Op::Add: return in[0] + in[1];
      case Op::Subtract: return in[0] - in[1];
      case Op::Multiply: return &in[0] == &in[1] ? squared(in[0]) : in[0] * in[1];
      case Op::Divide: return in[0] / in[1];
      case Op::Less: return selected(in[0] - in[1], {1}, {0});
      case Op::LessEqual: return selected(in[1] - in[0], {0}, {1});
      case Op::Equal: return selected(scaled(absolute(in[0] - in[1]), -1), {0}, {1});
      case Op::Select: return selected(in[0], in[1], in[2]);
      case Op::Noise: return wide_noise(in);
      case Op::Builtin:
        return enclose_builtin(static_cast<const Builtin*>(instruction.data)->name, in[0], in[in.size() - 1]);
      case Op::Abs: return absolute(in[0]);
      case Op::Sqrt: return raised_to(in[0], 0.5);
      case Op::Min: return lesser(in[0], in[1]);
      case Op::Max: return greater(in[0], in[1]);
      case Op::Floor: return rounded(in[0], std::floor);
      case Op::Ceil: return rounded(in[0], std::ceil);
      case Op::Truncate: return rounded(in[0], std::trunc);
      case Op::Mod: return remainder_of(in[0], in[1]);
      case Op::Sin: return sine(in[0]);
      case Op::Cos: return cosine(in[0]);
      case Op::Tan: return sine(in[0]) / cosine(in[0]);
      case Op::Atan: return inverse_tangent(in[0]);
      case Op::Atan2: return angle_of(in[0], in[1]);
      case Op::Exp: return exponential(in[0]);
      case Op::Ln: return logarithm(in[0]);
      case Op::Pow:
        if (is_fixed(in[1])) return with_flaws_of(in[1], raised_to(in[0], in[1].value.low));
        if (in[0].value.low < 0 || in[0].value.is_zero()) return std::nullopt;
        return exponential(in[1] * logarithm(in[0]));
      case Op::Spline:
        terms_ = enclose_spline(*static_cast<const Spline*>(instruction.data), in[0]);
        return Enclosure{};
      case Op::Term: return terms_[instruction.index];
      case Op::Sum:
      case Op::Product: return loop(in);
      default: return std::nullopt;
    }
  }

  /// Across more than a cell of its lattice, noise may do all that it ever does. Within one, samples show it.
  static std::optional<Enclosure> wide_noise(const Call& in) {
    if (std::max({in[0].value.width(), in[1].value.width(), in[2].value.width()}) <= 1) return std::nullopt;
    Enclosure result;
    for (int axis = 0; axis < 3; ++axis) result = result + chained(in[axis], 0, {-3, 3}, {-12, 12});
    result.value = {-0.5, 1.5};
    return result;
  }

  std::optional<Enclosure> loop(const Call& in) {
    if (!is_fixed(in[0]) || !is_fixed(in[1])) return std::nullopt;
    std::vector<Enclosure> arguments;
    for (std::size_t i = 1; i < in.size(); ++i) arguments.push_back(in[i]);
    const bool adds = in.instruction.op == Op::Sum;
    Enclosure total{adds ? 0 : 1};
    unsigned unbounded = 0;
    for (double counter = in[0].value.low; counter <= in[1].value.low; ++counter) {
      if (++state_.loop_turns > limits::function_loop_turns) return nowhere();
      arguments[0] = {counter};
      Enclosure term;
      run(*static_cast<const Function*>(in.instruction.data), arguments, &term);
      unbounded |= term.unbounded;
      total = total.value.empty() || term.value.empty() ? nowhere() : adds ? total + term : total * term;
    }
    total.unbounded = unbounded;
    return total;
  }

  /// Stands in for an operation by its value in the middle.
  Enclosure sampled(const Call& in) {
    Enclosure result;
    std::vector<double> middles;
    for (std::size_t i = 0; i < in.size(); ++i) {
      middles.push_back(std::isfinite(in[i].value.middle()) ? in[i].value.middle() : 0);
      for (int way = 0; way < 2; ++way) {
        if (!in[i].slope[way].is_zero() || in[i].rough[way] > 0) result.unbounded |= 1U << way;
      }
    }
    result.value = apply(in.instruction, middles, state_);
    if (in.instruction.op == Op::Pigment) {
      for (std::size_t term = 0; term < terms_.size(); ++term) terms_[term] = {state_.terms[term]};
    }
    return result;
  }

  TapeState state_;
  EnclosedTerms terms_;
};

}  // namespace

void enclose(const Function& function, std::span<const Enclosure> arguments, Enclosure* results) {
  Encloser(function.noise).run(function, arguments, results);
}

}  // namespace sdl
