#pragma once

#include <memory>
#include <string>
#include <vector>

#include "interpreter/diagnostics/location.h"
#include "interpreter/syntax/symbols.h"

namespace sdl {

enum class TokenKind : std::uint8_t {
  Word,
  Number,
  /// `<1, 2, 3>` of two to five plain numbers, where it cannot be anything but a vector. Any other vector is
  /// spelt out, from `Less` to `Greater`.
  Vector,
  String,
  LeftBrace,
  RightBrace,
  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  Comma,
  Semicolon,
  Dot,
  Question,
  Colon,
  Plus,
  Minus,
  Star,
  Slash,
  Not,
  And,
  Or,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  /// A stray character or malformed number: an error if it is run. `index` names its message in `strings`.
  Invalid,
  /// `#word`; its arguments follow as ordinary tokens.
  Directive,
  /// Ends every tape.
  End,
};

struct Token {
  /// Jumps are indexes into the same tape.
  struct Jumps {
    /// For #if, #ifdef, #ifndef, #elseif, #switch, #case, #range and #else: the next branch or label, or else
    /// the #end. For #end: the directive that it closes.
    std::uint32_t next;
    /// For those and #while, #for and #macro: the #end. For #break: the #end of the nearest #switch, loop or
    /// #macro around it, or 0 if there is none.
    std::uint32_t end;
  };

  TokenKind kind;
  std::uint8_t size;  ///< Of a vector.
  Keyword directive;
  std::uint32_t offset;  ///< In the file.
  union {
    Symbol symbol;
    double number;
    std::uint32_t index;  ///< Of a vector in `numbers`, or a string in `strings`.
    Jumps jumps;
  };
};

/// A file, lexed and parsed once: a flat list that the evaluator runs. It holds whole directives only.
struct Tape {
  std::uint32_t file = 0;
  std::vector<Token> tokens;
  std::vector<double> numbers;
  std::vector<std::string> strings;  ///< As written between the quotes; file names ignore escapes.
};

class Sources;

/// Parses a file into tapes. An ordinary file gives one. A large one gives many in turn, which may part
/// anywhere outside a directive, so that an exported mesh never lies in memory as tokens.
class TapeReader {
 public:
  TapeReader(const Sources& sources, std::uint32_t file, SymbolTable& symbols);
  ~TapeReader();

  /// Throws `SceneError`.
  std::shared_ptr<const Tape> next();
  bool finished() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sdl
