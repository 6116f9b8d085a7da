#include "function/builtins.h"

#include <functional>

#include "function/tape.h"

namespace sdl {
namespace {

constexpr int any_number = std::numeric_limits<int>::max();

template <double (*Formula)(double)>
constexpr Builtin unary(std::string_view name, Op op = Op::Builtin) {
  return {name, 1, 1, [](const double* arguments, int) { return Formula(arguments[0]); }, op};
}

template <double (*Formula)(double, double)>
constexpr Builtin binary(std::string_view name, Op op = Op::Builtin) {
  return {name, 2, 2, [](const double* arguments, int) { return Formula(arguments[0], arguments[1]); }, op};
}

/// Combines any number of arguments from left to right.
template <double (*Combine)(double, double)>
constexpr Builtin folding(std::string_view name, Op op = Op::Builtin) {
  const auto fold = [](const double* arguments, int count) {
    double result = arguments[0];
    for (int i = 1; i < count; ++i) result = Combine(result, arguments[i]);
    return result;
  };
  return {name, 1, any_number, fold, op};
}

template <class Combine>
double bitwise(double a, double b) {
  const auto bits = [](double value) {
    return std::abs(value) < 0x1p31 ? static_cast<int>(value) : std::numeric_limits<int>::min();
  };
  return Combine()(bits(a), bits(b));
}

double degrees(double angle) { return angle * (180 / pi); }
double quotient(double a, double b) { return std::trunc(a / b); }
// With a NaN, these give what POV-Ray's functions do: `min` its second argument, and `max` its first.
double smaller(double a, double b) { return a < b ? a : b; }
double larger(double a, double b) { return a < b ? b : a; }

double select(const double* arguments, int count) {
  return arguments[0] < 0 ? arguments[1] : arguments[0] == 0 ? arguments[2] : arguments[count - 1];
}

constexpr Builtin table[] = {
    unary<std::fabs>("abs", Op::Abs),
    unary<std::acos>("acos"),
    unary<std::acosh>("acosh"),
    unary<std::asin>("asin"),
    unary<std::asinh>("asinh"),
    unary<std::atan>("atan", Op::Atan),
    binary<std::atan2>("atan2", Op::Atan2),
    unary<std::atanh>("atanh"),
    folding<bitwise<std::bit_and<>>>("bitwise_and"),
    folding<bitwise<std::bit_or<>>>("bitwise_or"),
    folding<bitwise<std::bit_xor<>>>("bitwise_xor"),
    unary<std::ceil>("ceil", Op::Ceil),
    unary<std::cos>("cos", Op::Cos),
    unary<std::cosh>("cosh"),
    unary<degrees>("degrees"),
    binary<quotient>("div"),
    unary<std::exp>("exp", Op::Exp),
    unary<std::floor>("floor", Op::Floor),
    unary<std::trunc>("int", Op::Truncate),
    unary<std::log>("ln", Op::Ln),
    unary<std::log10>("log"),
    folding<larger>("max", Op::Max),
    folding<smaller>("min", Op::Min),
    binary<std::fmod>("mod", Op::Mod),
    binary<std::pow>("pow", Op::Pow),
    unary<radians>("radians"),
    {"select", 3, 4, select, Op::Select},
    unary<std::sin>("sin", Op::Sin),
    unary<std::sinh>("sinh"),
    unary<std::sqrt>("sqrt", Op::Sqrt),
    unary<std::tan>("tan", Op::Tan),
    unary<std::tanh>("tanh"),
};

}  // namespace

std::span<const Builtin> builtins() { return table; }

const Builtin* find_builtin(std::string_view name) {
  const auto* const found =
      std::find_if(std::begin(table), std::end(table), [&](const Builtin& row) { return row.name == name; });
  return found == std::end(table) ? nullptr : found;
}

}  // namespace sdl
