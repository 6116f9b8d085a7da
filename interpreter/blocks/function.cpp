#include "interpreter/blocks/function.h"

#include <fmt/format.h>

#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "function/builtins.h"
#include "function/graph.h"
#include "function/library/library.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/blocks/spline.h"
#include "interpreter/blocks/transform.h"
#include "scene/scene.h"

namespace sdl {
namespace {

using Expressions = std::vector<Expression>;

Expression is_less(Expression a, Expression b) { return Expression::of(Op::Less, {a, b}); }
Expression is_at_most(Expression a, Expression b) { return Expression::of(Op::LessEqual, {a, b}); }
Expression is_equal(Expression a, Expression b) { return Expression::of(Op::Equal, {a, b}); }
Expression is_not_zero(Expression a) { return 1 - is_equal(a, 0); }

struct BinaryOperator {
  TokenKind token;
  int precedence;
  Expression (*combine)(Expression, Expression);
};

constexpr BinaryOperator binary_operators[] = {
    {TokenKind::Or, 1, [](Expression a, Expression b) { return max(is_not_zero(a), is_not_zero(b)); }},
    {TokenKind::And, 2, [](Expression a, Expression b) { return is_not_zero(a) * is_not_zero(b); }},
    {TokenKind::Less, 3, is_less},
    {TokenKind::LessEqual, 3, is_at_most},
    {TokenKind::Greater, 3, [](Expression a, Expression b) { return is_less(b, a); }},
    {TokenKind::GreaterEqual, 3, [](Expression a, Expression b) { return is_at_most(b, a); }},
    {TokenKind::Equal, 3, is_equal},
    {TokenKind::NotEqual, 3, [](Expression a, Expression b) { return 1 - is_equal(a, b); }},
    {TokenKind::Plus, 4, [](Expression a, Expression b) { return a + b; }},
    {TokenKind::Minus, 4, [](Expression a, Expression b) { return a - b; }},
    {TokenKind::Star, 5, [](Expression a, Expression b) { return a * b; }},
    {TokenKind::Slash, 5, [](Expression a, Expression b) { return a / b; }},
};

/// What may follow the dot after a vector or colour function: a weighted sum of its terms.
struct Member {
  std::string_view name;
  std::size_t terms_needed;
  std::array<double, 5> weights;
};

constexpr double height_scale = 0.996093;  ///< `.hf` reads red and green as the two bytes of a height.

constexpr Member members[] = {
    {"x", 1, {1}},
    {"u", 1, {1}},
    {"red", 1, {1}},
    {"y", 2, {0, 1}},
    {"v", 2, {0, 1}},
    {"green", 2, {0, 1}},
    {"z", 3, {0, 0, 1}},
    {"blue", 3, {0, 0, 1}},
    {"t", 4, {0, 0, 0, 1}},
    {"filter", 4, {0, 0, 0, 1}},
    {"transmit", 5, {0, 0, 0, 0, 1}},
    {"gray", 3, {0.297, 0.589, 0.114}},
    {"grey", 3, {0.297, 0.589, 0.114}},
    {"hf", 2, {height_scale, height_scale / 255}},
};

/// In a function, `u` is `x` and `v` is `y`.
Symbol without_alias(Symbol name) {
  const Keyword keyword = keyword_of(name);
  return keyword == Keyword::u ? symbol_of(Keyword::x) : keyword == Keyword::v ? symbol_of(Keyword::y) : name;
}

bool is_axis(Symbol name) {
  const Keyword keyword = keyword_of(without_alias(name));
  return keyword == Keyword::x || keyword == Keyword::y || keyword == Keyword::z;
}

/// Compiles one function from the reader's tokens.
class FunctionReader {
 public:
  explicit FunctionReader(Reader& in) : in_(in), graph_(in.arena(), in.scene().settings.noise) {}

  const Function* read() {
    const Location start = in_.last_location();
    if (in_.accept(TokenKind::LeftParen)) {
      read_parameters();
    } else {
      for (const Keyword axis : {Keyword::x, Keyword::y, Keyword::z}) declare(symbol_of(axis));
    }
    Block block(in_, Keyword::function);
    try {
      const Expressions results = read_body();
      block.close();
      check_octaves(start);
      return graph_.compile(variables_, results);
    } catch (const InputError& error) {
      in_.fail(start, error.what());
    }
  }

 private:
  /// Warns once in a scene, since every function that calls this one asks for as many.
  void check_octaves(Location at) {
    struct OctavesWarning {
      bool is_given = false;
    };
    if (graph_.most_octaves() <= limits::fractal_octaves ||
        std::exchange(in_.builder().shared<OctavesWarning>().is_given, true))
      return;
    in_.warn(at, fmt::format("a fractal's octaves past {} are left out (the limit fractal_octaves)",
                             limits::fractal_octaves));
  }

  void declare(Symbol name) {
    names_.push_back(name);
    variables_.push_back(graph_.variable());
  }

  Symbol read_new_name() {
    const Token token = in_.peek();
    if (token.kind != TokenKind::Word || (is_reserved(token.symbol) && !is_axis(token.symbol))) {
      in_.fail_expected("a name");
    }
    in_.advance();
    return without_alias(token.symbol);
  }

  void read_parameters() {
    do {
      const Symbol name = read_new_name();
      if (std::find(names_.begin(), names_.end(), name) != names_.end()) {
        in_.fail(in_.last_location(),
                 fmt::format("the function already has a parameter '{}'", in_.name(name)));
      }
      declare(name);
    } while (in_.accept(TokenKind::Comma) || in_.peek().kind == TokenKind::Word);
    in_.expect(TokenKind::RightParen);
  }

  /// The special bodies have parameters of their own, whatever was written.
  const Expressions& own_parameters(int count) {
    variables_.clear();
    for (int i = 0; i < count; ++i) variables_.push_back(graph_.variable());
    return variables_;
  }

  Expressions read_body() {
    if (in_.accept(Keyword::internal)) return {read_internal()};
    if (in_.accept(Keyword::pattern)) {
      return {graph_.add({.op = Op::Pattern, .data = read_pattern_block(in_)}, own_parameters(3))};
    }
    if (in_.accept(Keyword::pigment)) {
      const Pigment* const pigment = in_.arena().make(read_pigment(in_));
      return graph_.add_terms({.op = Op::Pigment, .data = pigment}, own_parameters(3), 5);
    }
    if (in_.accept(Keyword::spline)) {
      const WrittenSpline written = read_spline(in_);
      Spline* const spline = in_.arena().make(written.as(written.kind));
      spline->knots = in_.arena().copy(spline->knots);
      return graph_.add_terms({.op = Op::Spline, .data = spline}, own_parameters(1), spline->size);
    }
    if (in_.accept(Keyword::transform)) {
      const Transform map = read_transform(in_);
      const Expressions& point = own_parameters(3);
      const auto image = [&](int axis) {
        return point[0] * map.x[axis] + point[1] * map.y[axis] + point[2] * map.z[axis] + map.offset[axis];
      };
      return {image(0), image(1), image(2)};
    }
    return {read_expression()};
  }

  Expression read_internal() {
    in_.expect(TokenKind::LeftParen);
    const Location at = in_.location();
    const int number = in_.read_int();
    in_.expect(TokenKind::RightParen);
    const LibraryFunction* const function = find_library_function(number);
    if (function == nullptr) in_.fail(at, fmt::format("there is no internal function {}", number));
    return function->call(graph_, own_parameters(function->parameter_count));
  }

  Expression read_expression(int least_precedence = 1) {
    Expression value = read_operand();
    while (true) {
      const TokenKind next = in_.peek().kind;
      const auto* const found = std::find_if(std::begin(binary_operators), std::end(binary_operators),
                                             [&](const BinaryOperator& row) { return row.token == next; });
      if (found == std::end(binary_operators) || found->precedence < least_precedence) return value;
      in_.advance();
      value = found->combine(value, read_expression(found->precedence + 1));
    }
  }

  Expression read_operand() {
    if (++depth_ > limits::bracket_depth) {
      in_.fail(in_.location(),
               fmt::format("the expression is nested more than {} deep", limits::bracket_depth));
    }
    const Expression value = in_.accept(TokenKind::Minus)  ? -read_operand()
                             : in_.accept(TokenKind::Plus) ? read_operand()
                                                           : read_unsigned_operand();
    --depth_;
    return value;
  }

  Expression read_unsigned_operand() {
    const Token token = in_.peek();
    if (token.kind == TokenKind::Word) return read_word(token.symbol);
    if (in_.accept(TokenKind::Number)) return token.number;
    if (!in_.accept(TokenKind::LeftParen)) in_.fail_expected("a float");
    const Expression value = read_expression();
    in_.expect(TokenKind::RightParen);
    return value;
  }

  Expression read_word(Symbol word) {
    const auto variable = std::find(names_.rbegin(), names_.rend(), without_alias(word));
    if (variable != names_.rend() || is_axis(word)) {
      in_.advance();
      // As in POV-Ray, an axis that is not a parameter is zero.
      return variable == names_.rend() ? 0 : variables_[names_.rend() - variable - 1];
    }
    if (in_.accept(Keyword::tau)) return 2 * pi;
    if (in_.accept(Keyword::sum)) return read_loop(Op::Sum);
    if (in_.accept(Keyword::prod)) return read_loop(Op::Product);
    const std::string name(in_.name(word));
    if (const Builtin* const builtin = find_builtin(spelling(in_.peek_keyword()))) {
      in_.advance();
      return Expression::of(*builtin,
                            read_arguments(name, builtin->least_arguments, builtin->most_arguments));
    }
    if (const auto declared = in_.accept_declared<const Function*>()) {
      const int count = parameter_count(**declared);
      const Expressions results = graph_.call(**declared, read_arguments(name, count, count));
      return results.size() == 1 ? results[0] : read_member(name, results);
    }
    const std::optional<Numbers> numbers = in_.peek_numbers();
    if (!numbers) in_.fail_expected("a float, a parameter or a function");
    in_.advance();
    if (numbers->size == 1) return numbers->terms[0];
    return read_member(name, Expressions(numbers->terms.begin(), numbers->terms.begin() + numbers->size));
  }

  Expressions read_arguments(std::string_view name, int least, int most) {
    const Location at = in_.last_location();
    in_.expect(TokenKind::LeftParen);
    Expressions arguments;
    do {
      arguments.push_back(read_expression());
    } while (in_.accept(TokenKind::Comma));
    in_.expect(TokenKind::RightParen);
    const int count = static_cast<int>(arguments.size());
    if (count < least || count > most) {
      const std::string wanted = least == most ? std::to_string(least) : fmt::format("{} or {}", least, most);
      in_.fail(at,
               fmt::format("'{}' takes {} argument{}, found {}", name, wanted, most == 1 ? "" : "s", count));
    }
    return arguments;
  }

  Expression read_member(std::string_view owner, const Expressions& terms) {
    if (!in_.accept(TokenKind::Dot)) {
      in_.fail(in_.last_location(),
               fmt::format("'{}' gives {} terms; choose one, as with '.x' or '.red'", owner, terms.size()));
    }
    const Token token = in_.peek();
    const std::string_view name = token.kind == TokenKind::Word ? in_.name(token.symbol) : "";
    const auto* const member = std::find_if(std::begin(members), std::end(members),
                                            [&](const Member& row) { return row.name == name; });
    if (member == std::end(members)) in_.fail_expected("a component such as 'x' or 'red'");
    if (member->terms_needed > terms.size()) {
      in_.fail(in_.location(),
               fmt::format("'{}' gives {} terms, so it has no '{}'", owner, terms.size(), name));
    }
    in_.advance();
    Expression sum;
    for (std::size_t i = 0; i < member->terms_needed; ++i) sum = sum + terms[i] * member->weights[i];
    return sum;
  }

  Expression read_loop(Op op) {
    in_.expect(TokenKind::LeftParen);
    const Symbol counter = read_new_name();
    const auto next_argument = [&] {
      in_.expect(TokenKind::Comma);
      return read_expression();
    };
    const Expression first = next_argument();
    const Expression last = next_argument();
    declare(counter);
    const Expression body = next_argument();
    in_.expect(TokenKind::RightParen);
    const Expression total = graph_.loop(op, variables_.back(), first, last, body);
    names_.pop_back();
    variables_.pop_back();
    return total;
  }

  Reader& in_;
  Graph graph_;
  std::vector<Symbol> names_;  ///< The parameters, then the counters of open loops.
  Expressions variables_;      ///< What those names stand for.
  int depth_ = 0;
};

}  // namespace

const Function* read_function(Reader& in) { return FunctionReader(in).read(); }

const Function* read_point_function(Reader& in) {
  const Location at = in.last_location();
  const Function* const function = read_function(in);
  if (result_count(*function) != 1) in.fail(at, "this function must give a float, not a vector or a colour");
  if (parameter_count(*function) > 3) in.fail(at, "this function may take only x, y and z");
  return function;
}

}  // namespace sdl
