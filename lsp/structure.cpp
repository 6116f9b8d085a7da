#include "lsp/structure.h"

#include <algorithm>
#include <utility>

#include "interpreter/syntax/directives.h"
#include "interpreter/syntax/tagger.h"

namespace sdl::lsp {
namespace {

bool is_at_margin(const Document& document, const Token& token) {
  return (token.kind == TokenKind::Word || token.kind == TokenKind::Directive) &&
         (document.text[token.offset - 1] == '\n' || document.text[token.offset - 1] == '\r');
}

/// For a token outside all brackets and bodies.
bool starts_statement(const Document& document, const Token& previous, const Token& token) {
  if (token.kind == TokenKind::Directive)
    return previous.kind != TokenKind::Equal || !opens_body(token.directive);
  if (token.kind != TokenKind::Word || previous.kind == TokenKind::Equal) return false;
  const Keyword keyword = keyword_of(token);
  if (keyword == Keyword::texture) return false;  // It may be another layer.
  const bool is_file_mode =
      keyword == Keyword::read || keyword == Keyword::write || keyword == Keyword::append;
  if (previous.kind == TokenKind::String && keyword != Keyword::none) return !is_file_mode;
  return previous.kind == TokenKind::RightBrace || previous.kind == TokenKind::Semicolon ||
         is_directive(previous, Keyword::end) || is_at_margin(document, token);
}

}  // namespace

void Nesting::pass(std::size_t position) {
  const Token& token = tokens_[position];
  const bool follows_operand = std::exchange(is_after_operand_, ends_operand(position));
  switch (token.kind) {
    case TokenKind::LeftBrace:
    case TokenKind::LeftParen:
    case TokenKind::LeftBracket: brackets.push_back({&token, previous_}); break;
    case TokenKind::Less:
      if (!follows_operand || !is_inside(TokenKind::LeftParen)) brackets.push_back({&token, previous_});
      break;
    case TokenKind::RightBrace: close(TokenKind::LeftBrace); break;
    case TokenKind::RightParen: close(TokenKind::LeftParen); break;
    case TokenKind::RightBracket: close(TokenKind::LeftBracket); break;
    case TokenKind::Greater:
      if (is_inside(TokenKind::Less)) close_innermost();
      break;
    case TokenKind::Comma:
      if (!brackets.empty()) ++brackets.back().commas;
      break;
    case TokenKind::Semicolon:
      while (brackets.size() > (bodies.empty() ? 0 : bodies.back().brackets_outside) &&
             !is_inside(TokenKind::LeftBrace)) {
        close_innermost();
      }
      break;
    case TokenKind::Directive: pass_directive(token); break;
    default: break;
  }
  previous_ = &token;
}

bool Nesting::ends_operand(std::size_t position) const {
  switch (tokens_[position].kind) {
    case TokenKind::Word: return !introduces_value(tokens_, position);
    case TokenKind::Greater: return is_inside(TokenKind::Less);
    case TokenKind::Number:
    case TokenKind::Vector:
    case TokenKind::String:
    case TokenKind::RightParen:
    case TokenKind::RightBracket: return true;
    default: return false;
  }
}

/// Whatever was left open inside closes too, but only a brace closes a brace.
void Nesting::close(TokenKind opener) {
  while (!brackets.empty() && !is_inside(opener) && !is_inside(TokenKind::LeftBrace)) close_innermost();
  if (is_inside(opener)) close_innermost();
}

void Nesting::close_innermost() {
  if (!bodies.empty() && brackets.size() <= bodies.back().brackets_outside) {
    bodies.back().closed.push_back(brackets.back());
    bodies.back().brackets_outside = brackets.size() - 1;
  }
  brackets.pop_back();
}

/// What one branch opens or closes, the next does again; and a macro does neither until it is called.
void Nesting::pass_directive(const Token& token) {
  if (opens_body(token.directive)) bodies.push_back({&token, brackets.size()});
  if (bodies.empty()) return;
  OpenBody& body = bodies.back();
  const bool ends_macro = token.directive == Keyword::end && body.opener->directive == Keyword::macro;
  if (ends_macro || starts_branch(token)) {
    brackets.resize(std::min(brackets.size(), body.brackets_outside));
    brackets.insert(brackets.end(), body.closed.rbegin(), body.closed.rend());
    body = {.opener = body.opener, .brackets_outside = brackets.size(), .has_branched = true};
  }
  if (token.directive == Keyword::end) bodies.pop_back();
}

bool starts_branch(const Token& token) {
  return token.kind == TokenKind::Directive &&
         (token.directive == Keyword::else_ || opens_branch(token.directive));
}

Nesting nesting_at(const Document& document, std::uint32_t offset) {
  Nesting nesting(document);
  const std::size_t count = document.tokens_before(offset);
  for (std::size_t i = 0; i < count; ++i) nesting.pass(i);
  return nesting;
}

std::size_t end_of_statement(const Document& document, std::size_t first) {
  const std::vector<Token>& tokens = document.tape.tokens;
  Nesting nesting(document);
  nesting.pass(first);
  std::size_t next = first + 1;
  std::size_t first_at_margin = 0;
  // Giving up at this depth keeps a file of unclosed brackets from taking quadratic time.
  constexpr std::size_t deepest = 64;
  for (; tokens[next].kind != TokenKind::End; nesting.pass(next++)) {
    if (nesting.brackets.size() > deepest && first_at_margin != 0) break;
    if (!nesting.bodies.empty()) continue;
    if (nesting.brackets.empty() && starts_statement(document, tokens[next - 1], tokens[next])) return next;
    if (first_at_margin == 0 && is_at_margin(document, tokens[next])) first_at_margin = next;
  }
  // A bracket never closes, so the indentation is all there is to go by.
  return !nesting.brackets.empty() && first_at_margin != 0 ? first_at_margin : next;
}

std::vector<Span> statements_of(const Document& document) {
  const std::vector<Token>& tokens = document.tape.tokens;
  std::vector<Span> statements;
  for (std::size_t first = 0; tokens[first].kind != TokenKind::End;) {
    const std::uint32_t begin = first == 0 ? 0 : tokens[first].offset;
    first = end_of_statement(document, first);
    statements.push_back({begin, tokens[first].offset});
  }
  if (statements.empty()) statements.emplace_back();
  statements.back().end = static_cast<std::uint32_t>(document.text.size());
  return statements;
}

}  // namespace sdl::lsp
