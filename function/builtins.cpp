#include "function/builtins.h"

#include <functional>

#include "function/arithmetic.h"

namespace sdl {
namespace {

constexpr int any_number = std::numeric_limits<int>::max();

/// Combines any number of arguments from left to right.
template <class Combine>
SDL_KERNEL double fold(const double* arguments, int count, Combine combine) {
  double result = arguments[0];
  for (int i = 1; i < count; ++i) result = combine(result, arguments[i]);
  return result;
}

template <class Combine>
struct Bitwise {
  SDL_KERNEL static int bits(double value) {
    return std::abs(value) < 0x1p31 ? static_cast<int>(value) : std::numeric_limits<int>::min();
  }
  SDL_KERNEL double operator()(double a, double b) const { return Combine()(bits(a), bits(b)); }
};

// A name, the least and most arguments, the operation, and the formula of `count` arguments `a`. A GPU cannot
// follow a pointer to a function, so the rows become cases.
// clang-format off
#define SDL_BUILTINS(ROW) \
  ROW(abs, 1, 1, Abs, std::fabs(a[0])) \
  ROW(acos, 1, 1, Builtin, std::acos(a[0])) \
  ROW(acosh, 1, 1, Builtin, std::acosh(a[0])) \
  ROW(asin, 1, 1, Builtin, std::asin(a[0])) \
  ROW(asinh, 1, 1, Builtin, std::asinh(a[0])) \
  ROW(atan, 1, 1, Atan, std::atan(a[0])) \
  ROW(atan2, 2, 2, Atan2, std::atan2(a[0], a[1])) \
  ROW(atanh, 1, 1, Builtin, std::atanh(a[0])) \
  ROW(bitwise_and, 1, any_number, Builtin, fold(a, count, Bitwise<std::bit_and<>>())) \
  ROW(bitwise_or, 1, any_number, Builtin, fold(a, count, Bitwise<std::bit_or<>>())) \
  ROW(bitwise_xor, 1, any_number, Builtin, fold(a, count, Bitwise<std::bit_xor<>>())) \
  ROW(ceil, 1, 1, Ceil, std::ceil(a[0])) \
  ROW(cos, 1, 1, Cos, std::cos(a[0])) \
  ROW(cosh, 1, 1, Builtin, std::cosh(a[0])) \
  ROW(degrees, 1, 1, Builtin, a[0] * (180 / pi)) \
  ROW(div, 2, 2, Builtin, std::trunc(a[0] / a[1])) \
  ROW(exp, 1, 1, Exp, std::exp(a[0])) \
  ROW(floor, 1, 1, Floor, std::floor(a[0])) \
  ROW(int, 1, 1, Truncate, std::trunc(a[0])) \
  ROW(ln, 1, 1, Ln, std::log(a[0])) \
  ROW(log, 1, 1, Builtin, std::log10(a[0])) \
  ROW(max, 1, any_number, Max, fold(a, count, [](double x, double y) { return greater_of(x, y); })) \
  ROW(min, 1, any_number, Min, fold(a, count, [](double x, double y) { return lesser_of(x, y); })) \
  ROW(mod, 2, 2, Mod, std::fmod(a[0], a[1])) \
  ROW(pow, 2, 2, Pow, std::pow(a[0], a[1])) \
  ROW(radians, 1, 1, Builtin, radians(a[0])) \
  ROW(select, 3, 4, Select, a[0] < 0 ? a[1] : a[0] == 0 ? a[2] : a[count - 1]) \
  ROW(sin, 1, 1, Sin, std::sin(a[0])) \
  ROW(sinh, 1, 1, Builtin, std::sinh(a[0])) \
  ROW(sqrt, 1, 1, Sqrt, std::sqrt(a[0])) \
  ROW(tan, 1, 1, Tan, std::tan(a[0])) \
  ROW(tanh, 1, 1, Builtin, std::tanh(a[0]))
// clang-format on

#define SDL_NUMBER(name, ...) name##_row,
enum BuiltinRow : std::uint8_t { SDL_BUILTINS(SDL_NUMBER) };
#undef SDL_NUMBER

#define SDL_ENTRY(name, least, most, op, ...) {#name, least, most, Op::op, name##_row},
constexpr Builtin table[] = {SDL_BUILTINS(SDL_ENTRY)};
#undef SDL_ENTRY

}  // namespace

SDL_KERNEL double Builtin::evaluate(const double* arguments, int count) const {
  const double* const a = arguments;
#define SDL_CASE(name, least, most, op, ...) \
  case name##_row: return __VA_ARGS__;
  switch (static_cast<BuiltinRow>(row)) { SDL_BUILTINS(SDL_CASE) }
#undef SDL_CASE
  return 0;
}

[[gnu::flatten]] void Builtin::evaluate(const Packet<double>& first, const Packet<double>& second, int lanes,
                                        Packet<double>& results) const {
  const auto in_each_lane = [&](auto formula) {
    // The unused lanes of a row hold anything, on which the library's functions can be very slow.
    if (op > Op::Truncate) {
      for (int lane = 0; lane < lanes; ++lane) results.set(lane, formula(first[lane], second[lane]));
    } else {
      compute(results, lanes, [&](int lane) { return formula(first[lane], second[lane]); });
    }
  };
#define SDL_CASE(name, least, most, op, ...)           \
  case name##_row:                                     \
    return in_each_lane([](double one, double other) { \
      [[maybe_unused]] constexpr int count = 2;        \
      const double a[] = {one, other, 0};              \
      return __VA_ARGS__;                              \
    });
  switch (static_cast<BuiltinRow>(row)) { SDL_BUILTINS(SDL_CASE) }
#undef SDL_CASE
}

std::span<const Builtin> builtins() { return table; }

const Builtin* find_builtin(std::string_view name) {
  const auto* const found =
      std::find_if(std::begin(table), std::end(table), [&](const Builtin& row) { return row.name == name; });
  return found == std::end(table) ? nullptr : found;
}

}  // namespace sdl
