#pragma once

#include <map>
#include <span>

#include "core/math/vector.h"
#include "interpreter/json/document.h"
#include "interpreter/syntax/tape.h"

namespace sdl {

/// What a name in a JSON scene stands for.
using Names = std::map<std::string, Symbol, std::less<>>;

/// Turns JSON values into tokens for the ordinary block readers. No text is ever put together and read again,
/// so a user's string can be only a file name, one keyword or a name from a closed list. Each token points at
/// the value that it came from, and so does any message about it.
class TokenWriter {
 public:
  /// Starts with the tokens of `prelude`, as if they stood at the top of the JSON file.
  TokenWriter(Tape prelude, std::uint32_t file, SymbolTable& symbols, Names colours);

  /// The tokens that follow come from this place.
  TokenWriter& at(std::uint32_t offset);
  TokenWriter& operator<<(Keyword keyword) { return *this << symbol_of(keyword); }
  TokenWriter& operator<<(Symbol symbol);
  TokenWriter& operator<<(TokenKind punctuation);
  TokenWriter& operator<<(double number);
  TokenWriter& operator<<(const Vec3& vector) { return terms({&vector.x, 3}); }
  /// A point of a shape, whose token stands where its first number does.
  TokenWriter& vertex(const Vec3& position, const JsonValue& first_number);

  TokenWriter& open(Keyword block) { return *this << block << TokenKind::LeftBrace; }
  TokenWriter& close() { return *this << TokenKind::RightBrace; }
  TokenWriter& declare(Symbol name);
  TokenWriter& file_name(const JsonValue& value);
  /// `written` is a string literal without its quotes.
  TokenWriter& string(std::string written);
  /// A colour's name, `"#rrggbb"`, a grey level, or an array of red, green, blue, filter and transmit.
  TokenWriter& colour(const JsonValue& value);
  /// A member whose key is a word of the language: `"phong": 1`, `"shadowless": true`, `"finish": { … }`.
  TokenWriter& item(const JsonValue& member);
  /// All of an object's members but the excepted ones; its kind comes first.
  TokenWriter& items(const JsonValue& object, std::initializer_list<std::string_view> excepted = {});

  const Names& colours() const { return colours_; }
  std::shared_ptr<const Tape> finish();

 private:
  Token& add(TokenKind kind);
  TokenWriter& terms(std::span<const double> values);
  Keyword keyword_spelt(const std::string& word, const JsonValue& value, std::uint32_t offset);
  void argument(const JsonValue& value);
  void blend_map(const JsonValue& entries, bool of_colours);

  SymbolTable& symbols_;
  Names colours_;
  Tape tape_;
  std::uint32_t offset_ = 0;
};

Vec3 vector_of(const JsonValue& value);

/// `unknown WHAT "word"`, with the closest of the `known` words or, if they are few, all of them.
std::string unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known);

}  // namespace sdl
