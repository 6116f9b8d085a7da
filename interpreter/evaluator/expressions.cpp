#include "interpreter/evaluator/expressions.h"

#include <fmt/format.h>

#include <functional>

#include "core/limits.h"
#include "interpreter/evaluator/calls.h"
#include "interpreter/evaluator/strings.h"
#include "scene/scene.h"

namespace sdl {
namespace {

/// How to look for the operator after an operand.
enum class Look { Running, Held };

template <Look look>
const Token& look_ahead(Evaluator& ev) {
  return look == Look::Held ? ev.peek_held() : ev.peek();
}

template <Look look>
Numbers read_sum(Evaluator& ev);
template <Look look>
Numbers read_color_form(Evaluator& ev);
Numbers read_conditional(Evaluator& ev);

/// A float fills the new terms; a vector leaves them zero.
void widen(Numbers& numbers, std::uint8_t size) {
  if (numbers.size == 1) std::fill_n(numbers.terms.begin(), size, numbers.terms[0]);
  numbers.size = std::max(numbers.size, size);
}

template <class Operation>
void combine(Numbers& left, const Numbers& right, Operation operation) {
  if (right.size == 1) {
    left.terms[0] = operation(left.terms[0], right.terms[0]);
    for (int term = 1; term < left.size; ++term)
      left.terms[term] = operation(left.terms[term], right.terms[0]);
    return;
  }
  widen(left, right.size);
  for (int term = 0; term < left.size; ++term)
    left.terms[term] = operation(left.terms[term], right.terms[term]);
}

[[noreturn]] void reject(Evaluator& ev, Location at, std::string_view wanted, const Numbers& found) {
  ev.fail(at, fmt::format("expected {}, found {}", wanted, describe(found)));
}

double only_term(Evaluator& ev, Location at, const Numbers& numbers) {
  if (numbers.size != 1) reject(ev, at, "a float", numbers);
  return numbers.terms[0];
}

/// The term that a word such as `red` sets. This and its kin are inlined, since returning an optional stalls.
[[gnu::always_inline]] inline std::optional<int> color_term(Keyword keyword) {
  switch (keyword) {
    case Keyword::red: return 0;
    case Keyword::green: return 1;
    case Keyword::blue: return 2;
    case Keyword::alpha:
    case Keyword::filter: return 3;
    case Keyword::transmit: return 4;
    default: return std::nullopt;
  }
}

/// The term that a word selects after a dot.
[[gnu::always_inline]] inline std::optional<int> selected_term(Keyword keyword) {
  switch (keyword) {
    case Keyword::x:
    case Keyword::u: return 0;
    case Keyword::y:
    case Keyword::v: return 1;
    case Keyword::z: return 2;
    case Keyword::t: return 3;
    default: return color_term(keyword);
  }
}

/// What a word such as `rgbt` makes of the vector after it.
struct ColorForm {
  std::uint8_t size;
  bool ends_in_transmit;
  bool is_srgb;
};

[[gnu::always_inline]] inline std::optional<ColorForm> color_form(Keyword keyword) {
  switch (keyword) {
    case Keyword::rgb: return ColorForm{3, false, false};
    case Keyword::rgbf: return ColorForm{4, false, false};
    case Keyword::rgbt: return ColorForm{4, true, false};
    case Keyword::rgbft: return ColorForm{5, false, false};
    case Keyword::srgb: return ColorForm{3, false, true};
    case Keyword::srgbf: return ColorForm{4, false, true};
    case Keyword::srgbt: return ColorForm{4, true, true};
    case Keyword::srgbft: return ColorForm{5, false, true};
    default: return std::nullopt;
  }
}

bool is_color_word(Keyword keyword) {
  return keyword == Keyword::color || keyword == Keyword::colour || color_form(keyword) ||
         color_term(keyword);
}

/// What follows `<`.
Numbers read_vector_terms(Evaluator& ev) {
  const Location at = ev.stream.last_location();
  Numbers vector{.size = 0};
  do {
    if (vector.size == color_size) ev.fail_expected("'>', since a vector has at most five terms");
    vector.terms[vector.size++] = read_float(ev);
    if (!ev.accept(TokenKind::Comma) && ev.peek().kind != TokenKind::Greater &&
        !starts_numbers(ev, ev.peek())) {
      ev.fail_expected("',' or the vector's closing '>'");
    }
  } while (!ev.accept(TokenKind::Greater));
  if (vector.size == 1) ev.fail(at, "a vector needs at least two terms");
  return vector;
}

Numbers read_vector_literal(Evaluator& ev, const Token& token) {
  Numbers vector{.size = token.size};
  const double* const terms = ev.stream.terms(token);
  for (int term = 0; term < color_size; ++term) vector.terms[term] = term < token.size ? terms[term] : 0;
  ev.advance();
  return vector;
}

/// What follows a dot.
void select_term(Evaluator& ev, Numbers& numbers) {
  const Token& word = ev.peek();
  const bool is_grey = word.kind == TokenKind::Word && word.symbol == symbol_of(Keyword::grey);
  const Keyword keyword = is_grey ? Keyword::gray : ev.keyword(word);
  const std::optional<int> term = keyword == Keyword::gray ? 2 : selected_term(keyword);
  if (!term) ev.fail_expected("x, y, z, t, u, v, red, green, blue, filter, transmit or gray after '.'");
  if (*term >= numbers.size) {
    ev.fail(ev.stream.location(), fmt::format("{} has no '.{}'", describe(numbers), spelling(keyword)));
  }
  ev.advance();
  const auto& terms = numbers.terms;
  numbers = numbers_of(keyword == Keyword::gray ? grey(Rgb(terms[0], terms[1], terms[2])) : terms[*term]);
}

template <Look look>
Numbers read_factor(Evaluator& ev);

/// What follows `+`, `-` or `!`.
template <Look look>
Numbers read_signed(Evaluator& ev, TokenKind sign) {
  Numbers numbers = read_factor<look>(ev);
  for (int term = 0; term < numbers.size; ++term) {
    double& value = numbers.terms[term];
    if (sign == TokenKind::Minus) value = -value;
    if (sign == TokenKind::Not) value = is_true(value) ? 0 : 1;
  }
  return numbers;
}

Numbers read_parenthesised(Evaluator& ev) {
  const Evaluator::Parentheses outer = ev.parentheses;
  const std::size_t macro_depth = ev.stream.macro_depth();
  ev.parentheses = {macro_depth, outer.macro_depth == macro_depth ? outer.open + 1 : 1};
  if (ev.parentheses.open > limits::bracket_depth) {
    ev.fail(ev.stream.location(),
            fmt::format("the expression is nested more than {} deep", limits::bracket_depth));
  }
  Numbers numbers = read_conditional(ev);
  ev.expect(TokenKind::RightParen);
  ev.parentheses = outer;
  return numbers;
}

/// An operand that holds other expressions.
template <Look look>
Numbers read_compound(Evaluator& ev, const Token& token) {
  ev.check_stack();
  const TokenKind kind = token.kind;
  switch (kind) {
    case TokenKind::Vector: return read_vector_literal(ev, token);
    case TokenKind::LeftParen: ev.advance(); return read_parenthesised(ev);
    case TokenKind::Less: ev.advance(); return read_vector_terms(ev);
    case TokenKind::Plus:
    case TokenKind::Minus:
    case TokenKind::Not: ev.advance(); return read_signed<look>(ev, kind);
    default: return is_color_word(ev.keyword(token)) ? read_color_form<look>(ev) : read_call(ev, token);
  }
}

template <Look look>
Numbers read_operand(Evaluator& ev) {
  const Token& token = ev.peek();
  if (token.kind == TokenKind::Number) {
    ev.advance();
    return numbers_of(token.number);
  }
  if (const auto* const numbers = std::get_if<Numbers>(ev.named_by(token))) {
    ev.advance();
    return *numbers;
  }
  return read_compound<look>(ev, token);
}

template <Look look>
Numbers read_factor(Evaluator& ev) {
  Numbers numbers = read_operand<look>(ev);
  while (look_ahead<look>(ev).kind == TokenKind::Dot) {
    ev.advance();
    select_term(ev, numbers);
  }
  return numbers;
}

// A factor has looked ahead, so here and below the current token is the one that follows it.
template <Look look>
Numbers read_product(Evaluator& ev) {
  Numbers product = read_factor<look>(ev);
  for (;;) {
    const TokenKind kind = ev.stream.current().kind;
    if (kind != TokenKind::Star && kind != TokenKind::Slash) return product;
    const Location at = ev.stream.location();
    ev.advance();
    const Numbers factor = read_factor<look>(ev);
    if (kind == TokenKind::Star) {
      combine(product, factor, std::multiplies());
      continue;
    }
    combine(product, factor, [&](double dividend, double divisor) {
      if (divisor != 0) return dividend / divisor;
      ev.warn_once(at, "division by zero");
      return infinity;
    });
  }
}

template <Look look>
Numbers read_sum(Evaluator& ev) {
  Numbers sum = read_product<look>(ev);
  for (;;) {
    const TokenKind kind = ev.stream.current().kind;
    if (kind != TokenKind::Plus && kind != TokenKind::Minus) return sum;
    ev.advance();
    const Numbers addend = read_product<look>(ev);
    if (kind == TokenKind::Plus) {
      combine(sum, addend, std::plus());
    } else {
      combine(sum, addend, std::minus());
    }
  }
}

bool is_comparison(TokenKind kind) { return kind >= TokenKind::Equal && kind <= TokenKind::GreaterEqual; }

bool compare(TokenKind comparison, double left, double right) {
  switch (comparison) {
    case TokenKind::Less: return left < right;
    case TokenKind::Greater: return left > right;
    case TokenKind::LessEqual: return left <= right || !is_true(left - right);
    case TokenKind::GreaterEqual: return left >= right || !is_true(left - right);
    case TokenKind::Equal: return !is_true(left - right);
    default: return is_true(left - right);
  }
}

Numbers read_string_comparison(Evaluator& ev) {
  const SharedString left = read_shared_string(ev);
  const TokenKind comparison = ev.peek().kind;
  if (!is_comparison(comparison)) ev.fail_expected("a comparison after the string");
  ev.advance();
  const int order = left.bytes().compare(read_shared_string(ev).bytes());
  ev.peek();
  return numbers_of(compare(comparison, order, 0) ? 1 : 0);
}

Numbers read_comparison(Evaluator& ev) {
  Numbers left = starts_string(ev, ev.peek()) ? read_string_comparison(ev) : read_sum<Look::Running>(ev);
  for (;;) {
    const TokenKind kind = ev.stream.current().kind;
    if (!is_comparison(kind)) return left;
    ev.advance();
    combine(left, read_sum<Look::Running>(ev), [kind](double a, double b) { return compare(kind, a, b); });
  }
}

/// `&` and `|` share one level, and neither skips its second operand.
Numbers read_logical(Evaluator& ev) {
  Numbers left = read_comparison(ev);
  for (;;) {
    const TokenKind kind = ev.stream.current().kind;
    if (kind != TokenKind::And && kind != TokenKind::Or) return left;
    ev.advance();
    combine(left, read_comparison(ev), [kind](double a, double b) {
      return kind == TokenKind::And ? is_true(a) && is_true(b) : is_true(a) || is_true(b);
    });
  }
}

/// Both arms of `?:` run.
Numbers read_conditional(Evaluator& ev) {
  Numbers numbers = read_logical(ev);
  if (ev.stream.current().kind == TokenKind::Question) {
    ev.check_stack();
    const bool takes_first = is_true(only_term(ev, ev.stream.location(), numbers));
    ev.advance();
    const Numbers first = read_conditional(ev);
    ev.expect(TokenKind::Colon);
    const Numbers second = read_conditional(ev);
    numbers = takes_first ? first : second;
  }
  return numbers;
}

/// Whether nothing can make the token continue the expression before it.
bool ends_expression(const Token& token) {
  switch (token.kind) {
    case TokenKind::Comma:
    case TokenKind::RightBrace:
    case TokenKind::Greater:
    case TokenKind::Number:
    case TokenKind::Vector: return true;
    case TokenKind::Word: return is_reserved(token.symbol);
    default: return false;
  }
}

/// Version 1 had no operators, so there `<1 -2 3>` has three terms.
template <Look look>
Numbers read_arithmetic(Evaluator& ev) {
  const Token& token = ev.peek();
  if (token.kind == TokenKind::Vector && ends_expression(ev.stream.following())) {
    return read_vector_literal(ev, token);
  }
  return ev.version() < 1.5 ? read_factor<look>(ev) : read_sum<look>(ev);
}

template <Look look>
double read_one_float(Evaluator& ev) {
  const Token& token = ev.peek();
  if (token.kind == TokenKind::Number && ends_expression(ev.stream.following())) {
    ev.advance();
    return token.number;
  }
  const Location at = ev.stream.location();
  return only_term(ev, at, read_arithmetic<look>(ev));
}

void convert_from_srgb(Evaluator& ev, Location at, Numbers& color) {
  const std::optional<Gamma>& gamma = ev.scene.settings.gamma;
  if (!gamma && !ev.builder.modern_defaults)
    ev.warn_once(at, "an sRGB colour needs assumed_gamma set before it");
  const Gamma working = gamma.value_or(ev.version() < 3.7 ? Gamma::srgb() : Gamma::linear());
  for (int term = 0; term < 3; ++term) {
    color.terms[term] = working.from_linear(Gamma::srgb().to_linear(static_cast<float>(color.terms[term])));
  }
}

/// Reads any `red 1 filter 0.5` that follows a colour.
template <Look look>
void read_color_terms(Evaluator& ev, Numbers& color) {
  while (const std::optional<int> term = color_term(ev.keyword(look_ahead<look>(ev)))) {
    ev.advance();
    color.terms[*term] = read_one_float<look>(ev);
  }
}

template <Look look>
Numbers read_color_form(Evaluator& ev) {
  Keyword keyword = ev.keyword(ev.peek());
  for (; keyword == Keyword::color || keyword == Keyword::colour; keyword = ev.keyword(ev.peek()))
    ev.advance();

  const Location at = ev.stream.location();
  const std::optional<ColorForm> form = color_form(keyword);
  if (form) ev.advance();
  if (!form && !starts_numbers(ev, ev.peek())) {
    if (!ends_expression(ev.peek()) && ev.peek().kind != TokenKind::Semicolon)
      fail_expected_operand(ev, "a colour");
    ev.warn_once(at, "a colour is missing here; black is used");
    return {.size = color_size};
  }
  Numbers color = color_term(keyword)          ? Numbers{}
                  : form && ev.version() < 1.5 ? read_sum<look>(ev)
                                               : read_arithmetic<look>(ev);
  widen(color, form ? form->size : color_size);
  color.size = color_size;
  if (form && form->ends_in_transmit) color.terms[4] = std::exchange(color.terms[3], 0);
  if (form && form->is_srgb) convert_from_srgb(ev, at, color);
  read_color_terms<look>(ev, color);
  return color;
}

template <Look look>
Numbers read_any_numbers(Evaluator& ev) {
  Numbers numbers = read_arithmetic<look>(ev);
  numbers.is_color = numbers.size == color_size;
  if (numbers.is_color) read_color_terms<look>(ev, numbers);
  return numbers;
}

Numbers read_vector_of_size(Evaluator& ev, std::uint8_t size, std::string_view wanted) {
  ev.peek();
  const Location at = ev.stream.location();
  Numbers vector = read_arithmetic<Look::Running>(ev);
  if (vector.size > 3) reject(ev, at, wanted, vector);
  widen(vector, size);
  return vector;
}

}  // namespace

bool starts_numbers(Evaluator& ev, const Token& token) {
  switch (token.kind) {
    case TokenKind::Number:
    case TokenKind::Vector:
    case TokenKind::LeftParen:
    case TokenKind::Less:
    case TokenKind::Plus:
    case TokenKind::Minus:
    case TokenKind::Not: return true;
    case TokenKind::Word:
      return std::get_if<Numbers>(ev.named_by(token)) != nullptr || is_color_word(ev.keyword(token)) ||
             starts_call(ev, token);
    default: return false;
  }
}

bool starts_color(Evaluator& ev, const Token& token) {
  const auto* const numbers = std::get_if<Numbers>(ev.named_by(token));
  return numbers != nullptr ? numbers->size == color_size : is_color_word(ev.keyword(token));
}

Numbers read_numbers(Evaluator& ev) { return read_any_numbers<Look::Running>(ev); }
Numbers read_held_numbers(Evaluator& ev) { return read_any_numbers<Look::Held>(ev); }
Numbers read_color(Evaluator& ev) { return read_color_form<Look::Running>(ev); }
double read_float(Evaluator& ev) { return read_one_float<Look::Running>(ev); }
double read_held_float(Evaluator& ev) { return read_one_float<Look::Held>(ev); }

Vec3 read_vector(Evaluator& ev) {
  const Numbers vector = read_vector_of_size(ev, 3, "a vector of three terms");
  return {vector.terms[0], vector.terms[1], vector.terms[2]};
}

Vec2 read_uv(Evaluator& ev) {
  const Numbers vector = read_vector_of_size(ev, 2, "a vector of two terms");
  return {vector.terms[0], vector.terms[1]};
}

double read_enclosed_float(Evaluator& ev) {
  ev.peek();
  const Location at = ev.stream.location();
  return only_term(ev, at, read_conditional(ev));
}

int to_int(Evaluator& ev, double value) {
  if (!(std::abs(value) <= std::numeric_limits<int>::max())) {
    ev.fail(ev.stream.last_location(), fmt::format("{} is out of range for a whole number", value));
  }
  return static_cast<int>(value);
}

}  // namespace sdl
