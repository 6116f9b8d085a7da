#pragma once

#include <span>

#include "lsp/document.h"

// How a document nests, judged without running it. A macro may open a brace that its caller closes, so these
// are good guesses, fit for help but not for declaring an error.
namespace sdl::lsp {

struct OpenBracket {
  const Token* opener;
  const Token* before;  ///< A block's keyword, or the name that is called; null at the start of the file.
  int commas = 0;
};

/// A directive whose `#end` is still to come.
struct OpenBody {
  const Token* opener;
  std::size_t brackets_outside;     ///< Those that are still open.
  std::vector<OpenBracket> closed;  ///< Those that this branch has closed, innermost first.
  bool has_branched = false;
};

/// Follows brackets and directives' bodies, token by token.
class Nesting {
 public:
  explicit Nesting(const Document& document) : tokens_(document.tape.tokens) {}

  void pass(std::size_t position);
  bool is_inside(TokenKind opener) const {
    return !brackets.empty() && brackets.back().opener->kind == opener;
  }

  std::vector<OpenBracket> brackets;  ///< The open `{`, `(`, `[` and `<`, outermost first.
  std::vector<OpenBody> bodies;

 private:
  bool ends_operand(std::size_t position) const;
  void close(TokenKind opener);
  void close_innermost();
  void pass_directive(const Token& token);

  std::span<const Token> tokens_;
  const Token* previous_ = nullptr;
  bool is_after_operand_ = false;
};

/// `#else`, `#elseif`, `#case` or `#range`.
bool starts_branch(const Token& token);

Nesting nesting_at(const Document& document, std::uint32_t offset);

/// The top-level statements, in order. They cover the text from its start to its end.
std::vector<Span> statements_of(const Document& document);

/// The index of the token after the statement that begins at `first`.
std::size_t end_of_statement(const Document& document, std::size_t first);

}  // namespace sdl::lsp
