#pragma once

#include <string_view>

#include "interpreter/syntax/tape.h"

namespace sdl {

/// Turns bytes into a tape's tokens, leaving the jumps to the parser. grammar/SdlLexer.g4 defines the tokens.
class Scanner {
 public:
  /// A zero byte must follow the text.
  Scanner(std::string_view text, SymbolTable& symbols);

  /// Scans until the text ends, or `tape` has `enough` tokens and may part. Throws `SyntaxError`.
  void fill(Tape& tape, std::size_t enough);
  /// Adds just the next token, or `End`, and returns the offset of the byte after it. Throws `SyntaxError`.
  std::size_t step(Tape& tape);
  bool finished() const { return finished_; }

 private:
  // Each takes the first byte of a token, and returns the byte after it.
  const char* scan_token(const char* at);
  const char* scan_word(const char* at, const char* hash);
  const char* scan_hash(const char* at);
  const char* scan_number(const char* at);
  const char* scan_sign(const char* at);
  const char* scan_less(const char* at);
  const char* scan_string(const char* at);
  const char* scan_stray(const char* at);
  /// Null unless the vector is all plain numbers.
  const char* scan_plain_vector(const char* at);

  const char* skip_gap(const char* at) const;
  const char* skip_block_comment(const char* at) const;

  Token& add(TokenKind kind, const char* at);
  const char* add_punctuation(TokenKind kind, const char* at, int length = 1);
  void add_directive(Keyword directive, const char* at);
  void add_text(TokenKind kind, const char* at, std::string_view text);
  bool may_part() const;
  [[noreturn]] void fail(const char* at, std::string message) const;

  const char* begin_;
  const char* end_;
  const char* resume_;
  SymbolTable& symbols_;
  Tape* tape_ = nullptr;
  TokenKind previous_ = TokenKind::End;
  int open_directives_ = 0;
  int open_parentheses_ = 0;
  /// The first string that spans lines: most likely the one whose quote is missing, if one is.
  const char* suspect_string_ = nullptr;
  bool finished_ = false;
};

}  // namespace sdl
