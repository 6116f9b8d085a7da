#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "interpreter/syntax/tape.h"

namespace sdl {

/// The type that grammar/SdlLexer.g4 gives the token.
std::size_t lexical_type(const Token& token);

/// Whether a value is still to come after this token. In parentheses, `rgb <` opens a vector, while `clock
/// <`, `Size <` and `Tint.red <` compare.
bool introduces_value(std::span<const Token> tokens, std::size_t position);

/// Presents a tape's tokens as the parser's grammar wants them: each ambiguous one in its role, so that one
/// token decides every choice, and each run of plain data as one. Roles only shape the parse tree; what a `<`
/// means is settled when it runs.
class Tagger {
 public:
  enum class Detail {
    Everything,
    /// Only the directives that steer the evaluator, with fragments between them.
    Skeleton,
  };

  /// `position` must start a statement.
  void start(std::span<const Token> tokens, std::size_t position, Detail detail);
  /// Passes one token of the grammar, and returns its type.
  std::size_t next();
  std::size_t position() const { return position_; }

 private:
  enum class Bracket { Round, Index, MapEntry, Angle, DirectiveArguments };
  /// What the last token leads one to expect.
  enum class Place { BetweenItems, BeforeOperand, AfterOperand, BeforeArguments };

  std::size_t next_of_skeleton();
  bool pass_plain_run();
  std::size_t role_of(const Token& token);
  std::size_t role_of_word(Symbol word) const;
  std::size_t role_of_less();
  void enter_directive(Keyword directive);
  std::size_t open(Bracket bracket, std::size_t type);
  std::size_t close(std::size_t type);
  bool inside(Bracket bracket) const { return !brackets_.empty() && brackets_.back() == bracket; }

  std::span<const Token> tokens_;
  std::size_t position_ = 0;
  Detail detail_ = Detail::Everything;
  Place place_ = Place::BetweenItems;
  /// The token that ends the head of the declaration or macro being read, or else `End`.
  TokenKind end_of_head_ = TokenKind::End;
  std::vector<Bracket> brackets_;
};

}  // namespace sdl
