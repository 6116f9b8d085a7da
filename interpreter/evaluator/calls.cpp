#include "interpreter/evaluator/calls.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "core/math/transform.h"
#include "core/noise/noise.h"
#include "function/builtins.h"
#include "function/function.h"
#include "interpreter/blocks/spline.h"
#include "interpreter/blocks/statements.h"
#include "interpreter/evaluator/expressions.h"
#include "interpreter/evaluator/references.h"
#include "interpreter/evaluator/strings.h"

namespace sdl {
namespace {

double float_argument(Evaluator& ev) {
  const double value = read_enclosed_float(ev);
  ev.accept(TokenKind::Comma);
  return value;
}

Vec3 vector_argument(Evaluator& ev) {
  const Vec3 value = read_vector(ev);
  ev.accept(TokenKind::Comma);
  return value;
}

SharedString string_argument(Evaluator& ev) {
  SharedString value = read_shared_string(ev);
  ev.accept(TokenKind::Comma);
  return value;
}

SharedArray array_argument(Evaluator& ev) {
  const auto* const named = std::get_if<SharedArray>(ev.named_by(ev.peek()));
  if (named == nullptr) ev.fail_expected("an array");
  SharedArray array = *named;
  ev.advance();
  ev.accept(TokenKind::Comma);
  return array;
}

/// The float arguments of one call, up to its `)`, on a stack that nested calls share.
class FloatArguments {
 public:
  explicit FloatArguments(Evaluator& ev) : stack_(ev.float_arguments), first_(stack_.size()) {
    while (ev.peek().kind != TokenKind::RightParen) stack_.push_back(float_argument(ev));
  }
  ~FloatArguments() { stack_.resize(first_); }

  std::span<double> values() const { return std::span(stack_).subspan(first_); }
  int count() const { return static_cast<int>(stack_.size() - first_); }

 private:
  std::vector<double>& stack_;
  std::size_t first_;
};

[[noreturn]] void fail_argument_count(Evaluator& ev, Location at, std::string_view callee, int least,
                                      int most, int found) {
  const int wanted = found < least ? least : most;
  const std::string_view bound = least == most ? "" : found < least ? "at least " : "at most ";
  ev.fail(at, fmt::format("{} takes {}{} argument{}, found {}", callee, bound, wanted, wanted == 1 ? "" : "s",
                          found));
}

/// Function bodies let these give NaN; a scene's expressions refuse or mend their argument.
void check_domain(Evaluator& ev, Location at, Keyword function, double& argument) {
  const bool is_logarithm = function == Keyword::ln || function == Keyword::log;
  if (is_logarithm ? argument <= 0 : function == Keyword::sqrt && argument < 0) {
    ev.fail(at, fmt::format("'{}' is not defined for {}", spelling(function), argument));
  }
  if ((function == Keyword::acos || function == Keyword::asin) && std::abs(argument) > 1) {
    ev.warn_once(at, fmt::format("'{}' is not defined for {}; using the nearest of -1 and 1",
                                 spelling(function), argument));
    argument = std::copysign(1.0, argument);
  }
}

Numbers call_pure(Evaluator& ev, Location at, Keyword name, const Builtin& builtin) {
  const FloatArguments arguments(ev);
  const int count = arguments.count();
  if (count < builtin.least_arguments || count > builtin.most_arguments) {
    fail_argument_count(ev, at, fmt::format("'{}'", builtin.name), builtin.least_arguments,
                        builtin.most_arguments, count);
  }
  // Unlike a function's, this `min` passes over a NaN that is not its first argument.
  if (name == Keyword::min) return numbers_of(std::ranges::min(arguments.values()));
  if (count == 1) check_domain(ev, at, name, arguments.values()[0]);
  return numbers_of(builtin.evaluate(arguments.values().data(), count));
}

Numbers call_function(Evaluator& ev, Location at, const Function& function) {
  const FloatArguments arguments(ev);
  const int wanted = parameter_count(function);
  if (arguments.count() != wanted) {
    fail_argument_count(ev, at, "this function", wanted, wanted, arguments.count());
  }
  Numbers result{.size = static_cast<std::uint8_t>(result_count(function))};
  evaluate(function, arguments.values(), result.terms.data());
  return result;
}

Numbers call_spline(Evaluator& ev, const WrittenSpline& written) {
  const double at = float_argument(ev);
  const Spline spline = written.as(accept_spline_kind(ev.reader).value_or(written.kind));
  return {spline.value_at(at), static_cast<std::uint8_t>(spline.size)};
}

Numbers call_seed(Evaluator& ev) {
  const double seed = std::fmod(float_argument(ev), 0x1p32);
  if (ev.random_streams.size() >= limits::random_streams) {
    ev.fail(ev.stream.last_location(), fmt::format("more than {} calls of 'seed'", limits::random_streams));
  }
  ev.random_streams.push_back(std::isnan(seed) ? 0
                                               : static_cast<std::uint32_t>(static_cast<std::int64_t>(seed)));
  return numbers_of(static_cast<double>(ev.random_streams.size() - 1));
}

/// POV-Ray's sequence, on which the layout of many scenes depends.
Numbers call_rand(Evaluator& ev) {
  const double stream = std::trunc(float_argument(ev));
  if (!(stream >= 0 && stream < static_cast<double>(ev.random_streams.size()))) {
    ev.fail(ev.stream.last_location(), "'rand' needs a stream that 'seed' has returned");
  }
  std::uint32_t& state = ev.random_streams[static_cast<std::size_t>(stream)];
  state = state * 1812433253U + 12345U;
  return numbers_of(state / 4294967295.0);
}

Numbers call_dimension_size(Evaluator& ev) {
  const SharedArray array = array_argument(ev);
  const int dimension = to_int(ev, float_argument(ev));
  const bool exists = dimension >= 1 && dimension <= std::ssize(array->sizes());
  return numbers_of(exists ? array->sizes()[dimension - 1] : 0);
}

Numbers call_strcmp(Evaluator& ev) {
  const SharedString left = string_argument(ev);
  return numbers_of(first_difference(left.bytes(), string_argument(ev).bytes()));
}

Numbers call_file_exists(Evaluator& ev) {
  const Location at = ev.reader.location();
  const std::string name = read_file_name(ev);
  return numbers_of(ev.look_for_file(name, at) || find_built_in_include(name) != nullptr ? 1 : 0);
}

Numbers call_vdot(Evaluator& ev) {
  const Vec3 left = vector_argument(ev);
  return numbers_of(dot(left, vector_argument(ev)));
}

Numbers call_vcross(Evaluator& ev) {
  const Vec3 left = vector_argument(ev);
  return numbers_of(cross(left, vector_argument(ev)));
}

Numbers call_vnormalize(Evaluator& ev) {
  const Vec3 vector = vector_argument(ev);
  const double size = length(vector);
  if (size != 0) return numbers_of(vector / size);
  ev.warn_once(ev.stream.last_location(), "'vnormalize' of a zero vector gives a zero vector");
  return numbers_of(Vec3(0));
}

Numbers call_vrotate(Evaluator& ev) {
  const Vec3 point = vector_argument(ev);
  return numbers_of(Transform::rotation(vector_argument(ev)).direction(point));
}

Numbers call_vaxis_rotate(Evaluator& ev) {
  const Vec3 point = vector_argument(ev);
  const Vec3 axis = vector_argument(ev);
  return numbers_of(Transform::rotation_about(normalize(axis), float_argument(ev)).direction(point));
}

Numbers call_vturbulence(Evaluator& ev) {
  Turbulence shape;
  shape.lambda = static_cast<float>(read_float(ev));
  ev.accept(TokenKind::Comma);
  shape.omega = static_cast<float>(read_float(ev));
  ev.accept(TokenKind::Comma);
  shape.octaves = std::clamp(to_int(ev, read_float(ev)), 1, 10);
  ev.accept(TokenKind::Comma);
  return numbers_of(vector_turbulence(vector_argument(ev), shape));
}

Numbers call_inside(Evaluator& ev) {
  const ObjectProbe object(ev.reader);
  ev.accept(TokenKind::Comma);
  return numbers_of(object.contains(vector_argument(ev)) ? 1 : 0);
}

Numbers call_trace(Evaluator& ev) {
  const ObjectProbe object(ev.reader);
  ev.accept(TokenKind::Comma);
  const Vec3 origin = vector_argument(ev);
  const TracedPoint traced = object.trace(origin, vector_argument(ev));
  if (const Token& token = ev.peek(); token.kind != TokenKind::RightParen) {
    if (std::get_if<Numbers>(ev.named_by(token)) == nullptr || is_reserved(token.symbol)) {
      ev.fail_expected("a declared vector to receive the normal");
    }
    ev.scopes.find(token.symbol)->writable() = numbers_of(traced.normal);
    ev.advance();
  }
  return numbers_of(traced.point);
}

Numbers days_since_2000() {
  const std::chrono::duration<double> since_1970 = std::chrono::system_clock::now().time_since_epoch();
  return numbers_of((since_1970.count() - year_2000_in_seconds) / seconds_in_a_day);
}

/// Reads what stands between a call's parentheses.
using ArgumentReader = Numbers (*)(Evaluator&);

/// The functions that need more than floats. function/builtins.h has the others.
constexpr std::pair<Keyword, ArgumentReader> scene_functions[] = {
    {Keyword::asc, [](Evaluator& ev) { return numbers_of(first_character(string_argument(ev).bytes())); }},
    {Keyword::defined, [](Evaluator& ev) { return numbers_of(read_is_defined(ev) ? 1 : 0); }},
    {Keyword::dimension_size, call_dimension_size},
    {Keyword::dimensions,
     [](Evaluator& ev) { return numbers_of(static_cast<double>(array_argument(ev)->sizes().size())); }},
    {Keyword::file_exists, call_file_exists},
    {Keyword::inside, call_inside},
    {Keyword::max_extent, [](Evaluator& ev) { return numbers_of(read_max_extent(ev.reader)); }},
    {Keyword::min_extent, [](Evaluator& ev) { return numbers_of(ObjectProbe(ev.reader).extent().min); }},
    {Keyword::rand, call_rand},
    {Keyword::seed, call_seed},
    {Keyword::strcmp, call_strcmp},
    {Keyword::strlen, [](Evaluator& ev) { return numbers_of(string_argument(ev).length()); }},
    {Keyword::trace, call_trace},
    {Keyword::val, [](Evaluator& ev) { return numbers_of(leading_number(string_argument(ev).bytes())); }},
    {Keyword::vaxis_rotate, call_vaxis_rotate},
    {Keyword::vcross, call_vcross},
    {Keyword::vdot, call_vdot},
    {Keyword::vlength, [](Evaluator& ev) { return numbers_of(length(vector_argument(ev))); }},
    {Keyword::vnormalize, call_vnormalize},
    {Keyword::vrotate, call_vrotate},
    {Keyword::vturbulence, call_vturbulence},
};

struct Callee {
  ArgumentReader read = nullptr;
  const Builtin* pure = nullptr;

  bool exists() const { return read != nullptr || pure != nullptr; }
};

constexpr std::size_t keyword_count = static_cast<std::size_t>(Keyword::end_of_list);

const Callee& callee_of(Keyword keyword) {
  static const auto table = [] {
    std::array<Callee, keyword_count> callees{};
    for (const auto& [name, read] : scene_functions) callees[static_cast<std::size_t>(name)].read = read;
    for (std::size_t number = 1; number < keyword_count; ++number) {
      callees[number].pure = find_builtin(spelling(static_cast<Keyword>(number)));
    }
    return callees;
  }();
  return table[static_cast<std::size_t>(keyword)];
}

const Entity* callable_entity(Evaluator& ev, const Token& token) {
  const auto* const entity = std::get_if<Entity>(ev.named_by(token));
  const bool is_callable =
      entity && (entity->kind() == Keyword::function || entity->kind() == Keyword::spline);
  return is_callable ? entity : nullptr;
}

template <class Read>
Numbers in_parentheses(Evaluator& ev, Read read) {
  ev.advance();
  ev.expect(TokenKind::LeftParen);
  Numbers result = read();
  ev.expect(TokenKind::RightParen);
  return result;
}

}  // namespace

bool starts_call(Evaluator& ev, const Token& token) {
  const Keyword keyword = ev.keyword(token);
  if (keyword != Keyword::none)
    return keyword == Keyword::now || keyword == Keyword::tau || callee_of(keyword).exists();
  return callable_entity(ev, token) != nullptr && ev.stream.following().kind == TokenKind::LeftParen;
}

Numbers read_call(Evaluator& ev, const Token& token) {
  const Location at = ev.stream.location();
  const Keyword keyword = ev.keyword(token);
  if (const Callee& callee = callee_of(keyword); callee.exists()) {
    return in_parentheses(ev, [&] {
      return callee.read != nullptr ? callee.read(ev) : call_pure(ev, at, keyword, *callee.pure);
    });
  }
  if (keyword == Keyword::now || keyword == Keyword::tau) {
    ev.advance();
    return keyword == Keyword::tau ? numbers_of(2 * pi) : days_since_2000();
  }
  const Entity* const entity = callable_entity(ev, token);
  if (entity == nullptr) fail_expected_operand(ev, "a number or vector");
  if (entity->kind() == Keyword::spline) {
    const auto spline = entity->as<WrittenSpline>();
    return in_parentheses(ev, [&] { return call_spline(ev, *spline); });
  }
  const std::shared_ptr<Arena> storage = entity->storage;  // A macro among the arguments may redeclare it.
  const Function* const function = *entity->as<const Function*>();
  return in_parentheses(ev, [&] { return call_function(ev, at, *function); });
}

void fail_expected_operand(Evaluator& ev, std::string_view what) {
  std::vector<Keyword> candidates{Keyword::color, Keyword::rgb, Keyword::srgb};
  for (std::size_t number = 0; number < keyword_count; ++number) {
    const auto keyword = static_cast<Keyword>(number);
    if (callee_of(keyword).exists()) candidates.push_back(keyword);
  }
  ev.fail_expected(what, candidates);
}

}  // namespace sdl
