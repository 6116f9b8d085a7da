#include "preview/editor/literals.h"

#include <fmt/format.h>

#include <charconv>

#include "interpreter/json/scene.h"
#include "interpreter/syntax/scanner.h"

namespace sdl::preview {
namespace {

constexpr std::string_view blanks = " \t\r\n\f\v";

/// A place in a JSON or OBJ file.
struct Cursor {
  std::string_view text;
  std::size_t at;

  bool sees(std::string_view start) const { return text.substr(at).starts_with(start); }
  void skip(std::string_view any) { at = std::min(text.find_first_not_of(any, at), text.size()); }
  void skip_line() { at = std::min(text.find_first_of("\r\n", at), text.size()); }

  bool take(std::string_view start) {
    if (!sees(start)) return false;
    at += start.size();
    return true;
  }

  bool take_number(Literal& literal) {
    const std::size_t start = at;
    const bool is_negative = take("-");
    if (!is_negative) take("+");
    // `from_chars` would also take a name such as `inf`.
    if (at == text.size() || (text[at] != '.' && (text[at] < '0' || text[at] > '9'))) return false;
    double value = 0;
    const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), value);
    if (error != std::errc()) return false;
    at = end - text.data();
    literal.value[static_cast<int>(literal.numbers.size())] = is_negative ? -value : value;
    literal.numbers.push_back({start, at - start});
    return true;
  }
};

std::optional<Literal> sdl_literal(std::string_view text, std::size_t offset) {
  if (!text.substr(offset).starts_with('<')) return std::nullopt;
  // Seeing the `<`, the scanner would make one token of the whole vector.
  const std::size_t base = offset + 1;
  SymbolTable symbols;
  Scanner scanner(text.substr(base), symbols);
  Tape tape;
  std::size_t start = 0;
  std::size_t end = 0;
  const auto next = [&] {
    end = base + scanner.step(tape);
    start = base + tape.tokens.back().offset;
    return tape.tokens.back().kind;
  };

  Literal literal;
  bool lacks_comma = false;
  for (TokenKind kind = next(); kind != TokenKind::Greater;) {
    const std::size_t first = start;
    const bool is_negated = kind == TokenKind::Minus;
    if ((is_negated || kind == TokenKind::Plus) && !lacks_comma) {
      kind = next();
      // A comment after the sign would be lost with it.
      if (text.find_first_not_of(blanks, first + 1) != start) return std::nullopt;
    }
    if (kind != TokenKind::Number || literal.numbers.size() == 3) return std::nullopt;
    const double number = tape.tokens.back().number;
    literal.value[static_cast<int>(literal.numbers.size())] = is_negated ? -number : number;
    literal.numbers.push_back({first, end - first, lacks_comma});
    kind = next();
    lacks_comma = kind != TokenKind::Comma;
    if (!lacks_comma) kind = next();
  }
  literal.closing = start;
  return literal.numbers.size() >= 2 ? std::optional(literal) : std::nullopt;
}

std::optional<Literal> json_literal(std::string_view text, std::size_t offset) {
  Cursor cursor{text, offset};
  Literal literal;
  while (literal.numbers.size() < 3) {
    cursor.skip(", \t\r\n");
    if (!cursor.take_number(literal)) return std::nullopt;
  }
  return literal;
}

}  // namespace

std::optional<Literal> scene_literal(const std::filesystem::path& file, std::string_view text,
                                     std::size_t offset) {
  return is_json_scene(file) ? json_literal(text, offset) : sdl_literal(text, offset);
}

std::vector<Literal> obj_literals(std::string_view text, const std::vector<std::uint32_t>& indices) {
  std::vector<Literal> found;
  Cursor cursor{text, 0};
  cursor.take("\xEF\xBB\xBF");
  for (std::uint32_t index = 0; cursor.at < text.size() && found.size() < indices.size();
       cursor.skip_line()) {
    cursor.skip(blanks);
    if (!cursor.take("v ") && !cursor.take("v\t") && !cursor.take("v\\")) continue;
    if (index++ != indices[found.size()]) continue;
    Literal literal;
    while (literal.numbers.size() < 3) {
      cursor.skip(" \t\r\n\\");
      if (!cursor.take_number(literal)) return found;
    }
    found.push_back(std::move(literal));
  }
  return found;
}

std::string rewritten(std::string_view text, const std::vector<Rewrite>& rewrites) {
  std::string result;
  std::size_t copied = 0;
  for (const auto& [literal, from, to] : rewrites) {
    for (int axis = 0; axis < 3; ++axis) {
      if (from[axis] == to[axis]) continue;
      const Literal::Number& last = literal.numbers.back();
      const bool is_new = static_cast<std::size_t>(axis) == literal.numbers.size();
      const Literal::Number old =
          is_new ? Literal::Number{last.offset + last.size, 0} : literal.numbers[axis];
      result += text.substr(copied, old.offset - copied);
      copied = old.offset + old.size;
      const bool needs_comma = to[axis] < 0 && old.lacks_comma;
      result += fmt::format("{}{}", is_new || needs_comma ? ", " : "", to[axis]);
    }
  }
  return result.append(text.substr(copied));
}

}  // namespace sdl::preview
