#include "lsp/format.h"

#include <fmt/format.h>

#include <algorithm>

#include "interpreter/syntax/directives.h"
#include "interpreter/syntax/faults.h"
#include "interpreter/syntax/parser.h"
#include "lsp/structure.h"

namespace sdl::lsp {
namespace {

constexpr std::string_view blanks = " \t\v\f";
constexpr std::string_view white_space = " \t\v\f\r\n";
constexpr int most_blank_lines = 2;
/// Keeps the output's size in proportion to the input's.
constexpr int deepest_indent = 40;

bool is_opener(TokenKind kind) {
  return kind == TokenKind::LeftBrace || kind == TokenKind::LeftParen || kind == TokenKind::LeftBracket;
}

bool is_closer(TokenKind kind) {
  return kind == TokenKind::RightBrace || kind == TokenKind::RightParen || kind == TokenKind::RightBracket;
}

TokenKind opener_of(TokenKind closer) { return static_cast<TokenKind>(static_cast<int>(closer) - 1); }

/// Where a macro or a branch holds half of a pair, only running the scene could tell whether they all match.
void require_matching_brackets(const Document& document) {
  std::vector<const Token*> open;  // Brackets and bodies.
  for (const Token& token : document.tape.tokens) {
    if (is_opener(token.kind) || (token.kind == TokenKind::Directive && opens_body(token.directive))) {
      open.push_back(&token);
    } else if (is_directive(token, Keyword::end) || starts_branch(token)) {
      if (open.empty() || open.back()->kind != TokenKind::Directive) return;
      if (token.directive == Keyword::end) open.pop_back();
    } else if (is_closer(token.kind)) {
      if (open.empty())
        throw SyntaxError{token.offset, fmt::format("this '{}' closes nothing", document.text_of(token))};
      if (open.back()->kind == TokenKind::Directive) return;
      if (open.back()->kind != opener_of(token.kind)) break;
      open.pop_back();
    }
  }
  if (open.empty()) return;
  const Token& last = *open.back();
  const auto likelier =
      last.kind == TokenKind::LeftBrace ? unclosed_brace(document.text, last.offset) : std::nullopt;
  throw SyntaxError{likelier.value_or(last.offset),
                    fmt::format("this '{}' is never closed", document.text_of(last))};
}

/// Returns the tape, with its jumps.
Tape parsed(const Document& document) {
  if (!document.unscanned.empty()) throw document.unscanned.front();
  for (const Token& token : document.tape.tokens) {
    if (token.kind == TokenKind::Invalid) throw SyntaxError{token.offset, document.tape.strings[token.index]};
  }
  Tape tape = document.tape;
  parse(tape);
  require_matching_brackets(document);
  return tape;
}

/// Whether one `#ifndef` holds the whole file, as it does in most includes.
bool has_guard(const Tape& tape) {
  return is_directive(tape.tokens[0], Keyword::ifndef) && tape.tokens[0].jumps.next + 2 == tape.tokens.size();
}

/// For each token, whether it is the `<` or `>` of a vector. A pair with no comma in it may be two
/// comparisons.
std::vector<bool> find_angle_brackets(const Document& document) {
  const std::vector<Token>& tokens = document.tape.tokens;
  std::vector<bool> is_angle(tokens.size());
  Nesting nesting(document);
  for (std::size_t i = 0; i < tokens.size(); nesting.pass(i++)) {
    if (tokens[i].kind == TokenKind::Greater && nesting.is_inside(TokenKind::Less) &&
        nesting.brackets.back().commas > 0) {
      is_angle[i] = is_angle[nesting.brackets.back().opener - tokens.data()] = true;
    }
  }
  return is_angle;
}

/// The length of the comment that the text begins with, or else of the characters that the scanner skips.
std::size_t length_of_remark(std::string_view text) {
  if (text.starts_with("//")) return text.substr(0, text.find_first_of("\r\n")).find_last_not_of(blanks) + 1;
  if (!text.starts_with("/*")) return 1;
  std::size_t length = 2;
  for (int depth = 1; depth > 0;) {
    const int step = text.substr(length).starts_with("/*") - text.substr(length).starts_with("*/");
    depth += step;
    length += step != 0 ? 2 : 1;
  }
  return length;
}

class Formatter {
 public:
  Formatter(const Document& document, std::string_view indent)
      : document_(document), tokens_(document.tape.tokens), indent_(indent), nesting_(document) {}

  std::string format() {
    const std::string_view text = document_.text;
    auto from = static_cast<std::uint32_t>(text.size() - as_editors_show(text).size());
    for (at_ = 0;; ++at_) {
      const Token& token = tokens_[at_];
      const std::string_view gap = document_.slice({from, token.offset});
      const std::string_view space = write_remarks(gap);
      if (token.kind == TokenKind::End) break;
      if (!start_line(space, level_of_token())) out_ += space_before_token(space, space.size() < gap.size());
      write_token(token);
      pass(token);
      from = document_.span_of(token).end;
    }
    const std::size_t first_break = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line_break = leading_break(text.substr(first_break));
    // Nothing may follow DOS's end-of-file mark.
    if (!out_.empty() && out_.back() != '\x1A') out_ += line_break.empty() ? "\n" : line_break;
    return std::string(text.substr(0, text.size() - as_editors_show(text).size())) + out_;
  }

 private:
  static std::string_view leading_break(std::string_view text) {
    return text.substr(0, text.starts_with("\r\n") ? 2 : 1);
  }

  /// Writes the comments between two tokens, and returns the white space after the last.
  std::string_view write_remarks(std::string_view gap) {
    for (std::size_t start = 0; (start = gap.find_first_not_of(white_space)) != std::string_view::npos;) {
      const std::string_view space = gap.substr(0, start);
      const std::string_view remark = gap.substr(start, length_of_remark(gap.substr(start)));
      gap.remove_prefix(start + remark.size());
      if (start_line(space, remark.starts_with('/') ? level_of_remark() : level_inside())) {
        write_shifted(remark, space.substr(space.find_last_of("\r\n") + 1));
      } else {
        // Comments at the ends of lines are often lined up.
        out_.append(space).append(remark);
      }
    }
    return gap;
  }

  /// The later lines of a comment move with its first.
  void write_shifted(std::string_view remark, std::string_view old_margin) {
    for (std::size_t end = 0; (end = remark.find('\n')) != std::string_view::npos;) {
      out_ += remark.substr(0, end + 1);
      remark.remove_prefix(end + 1);
      if (remark.starts_with(old_margin) && remark.find_first_of("\r\n") > old_margin.size()) {
        remark.remove_prefix(old_margin.size());
        write_margin();
      }
    }
    out_ += remark;
  }

  /// Returns false, and writes nothing, if the white space does not end a line.
  bool start_line(std::string_view space, int level) {
    int breaks = 0;
    for (std::size_t at = 0; !out_.empty() && (at = space.find_first_of("\r\n")) != std::string_view::npos;) {
      const std::string_view line_break = leading_break(space.substr(at));
      if (breaks++ <= most_blank_lines) out_ += line_break;
      space.remove_prefix(at + line_break.size());
    }
    if (breaks == 0 && !out_.empty()) return false;
    line_level_ = std::clamp(level, 0, deepest_indent);
    write_margin();
    return true;
  }

  void write_margin() {
    for (int level = 0; level < line_level_; ++level) out_ += indent_;
  }

  int level_of(const Token* opener) const { return levels_[opener - tokens_.data()]; }

  /// The least level in the innermost body. A `#switch` has a level for its labels, and one for what they
  /// run.
  int level_in_body() const {
    if (nesting_.bodies.empty()) return 0;
    const OpenBody& body = nesting_.bodies.back();
    return level_of(body.opener) + 1 + (body.opener->directive == Keyword::switch_ && body.has_branched);
  }

  int level_inside() const {
    return std::max(level_in_body(),
                    nesting_.brackets.empty() ? 0 : level_of(nesting_.brackets.back().opener) + 1);
  }

  bool is_label() const {
    return starts_branch(tokens_[at_]) && !nesting_.bodies.empty() &&
           nesting_.bodies.back().opener->directive == Keyword::switch_;
  }

  int level_of_remark() const { return is_label() ? level_of_token() : level_inside(); }

  int level_of_token() const {
    const Token& token = tokens_[at_];
    if ((starts_branch(token) || is_directive(token, Keyword::end)) && !nesting_.bodies.empty())
      return level_of(nesting_.bodies.back().opener) + is_label();
    if ((is_closer(token.kind) || closes_vector(at_)) && !nesting_.brackets.empty())
      return std::max(level_in_body(), level_of(nesting_.brackets.back().opener));
    const bool is_in_expression = !nesting_.brackets.empty() && !nesting_.is_inside(TokenKind::LeftBrace);
    return level_inside() + (!is_in_expression && continues_expression());
  }

  bool continues_expression() const {
    if (at_ == 0) return false;
    const auto is_operator = [](const Token& token) {
      return token.kind >= TokenKind::Plus && token.kind <= TokenKind::Or && token.kind != TokenKind::Not;
    };
    const Token& token = tokens_[at_];
    // A declared block stays at the margin, where a texture's further layers are.
    if (tokens_[at_ - 1].kind == TokenKind::Equal)
      return token.kind != TokenKind::Directive && !starts_block(token);
    const bool is_sign = (token.kind == TokenKind::Plus || token.kind == TokenKind::Minus) &&
                         tokens_[at_ + 1].offset == token.offset + 1;
    return is_operator(tokens_[at_ - 1]) || (is_operator(token) && !is_sign);
  }

  static bool starts_block(const Token& token) {
    return token.kind == TokenKind::Word && (&token)[1].kind == TokenKind::LeftBrace;
  }

  bool opens_vector(std::size_t at) const { return is_angle_[at] && tokens_[at].kind == TokenKind::Less; }
  bool closes_vector(std::size_t at) const { return is_angle_[at] && tokens_[at].kind == TokenKind::Greater; }

  /// Around an operator, the writer's choice stays: `1 -2` and `1 - 2` are the same, but do not look it.
  std::string_view space_before_token(std::string_view written, bool follows_remark) const {
    using enum TokenKind;
    const std::string_view kept = written.empty() ? "" : " ";
    if (follows_remark) return kept;
    const Token& before = tokens_[at_ - 1];
    const TokenKind kind = tokens_[at_].kind;
    if (kind == Comma && before.kind == Comma) return " ";
    if (kind == Comma || kind == Semicolon) return "";
    // `<` and `=` must not become `<=`.
    if (before.kind == LeftParen || before.kind == LeftBracket || (opens_vector(at_ - 1) && kind != Equal))
      return "";
    if (before.kind == Comma) return " ";
    if (kind == RightParen || kind == RightBracket || closes_vector(at_)) return "";
    if (before.kind == LeftBrace && kind == RightBrace) return kept;
    if (kind == LeftBrace || kind == RightBrace || before.kind == LeftBrace || before.kind == RightBrace)
      return " ";
    if (before.kind == Semicolon || before.kind == Directive || kind == Directive) return " ";
    if (at_ == assignment_ || at_ - 1 == assignment_) return " ";
    const bool starts_vector = kind == Vector || opens_vector(at_);
    return starts_vector && keyword_of(before) != Keyword::none ? " " : kept;
  }

  void write_token(const Token& token) {
    const std::string_view text = document_.text_of(token);
    if (token.kind != TokenKind::Vector) {
      out_ += text;
      return;
    }
    // A vector of plain numbers is one token, blanks and all.
    const int level = line_level_;
    out_ += '<';
    for (std::size_t at = 1; at < text.size();) {
      const std::size_t next = text.find_first_not_of(white_space, at);
      const bool has_broken = start_line(text.substr(at, next - at), level + (text[next] != '>'));
      if (!has_broken && text[at - 1] == ',') out_ += ' ';
      out_ += text[next];
      at = next + 1;
    }
    line_level_ = level;
  }

  void pass(const Token& token) {
    levels_[at_] = line_level_ - (at_ == 0 && has_guard_);
    if (is_directive(token, Keyword::end) && !nesting_.bodies.empty()) {
      // What a branch leaves open goes on from the directive's own level.
      const Token* const opener = nesting_.bodies.back().opener;
      for (auto open = nesting_.brackets.rbegin(); open != nesting_.brackets.rend() && open->opener > opener;
           ++open)
        levels_[open->opener - tokens_.data()] = level_of(opener);
    }
    if (is_directive(token, Keyword::declare) || is_directive(token, Keyword::local)) {
      for (assignment_ = at_ + 1; tokens_[assignment_].kind < TokenKind::Directive; ++assignment_) {
        if (tokens_[assignment_].kind == TokenKind::Equal) break;
      }
    }
    nesting_.pass(at_);
  }

  const Document& document_;
  const std::vector<Token>& tokens_;
  const std::string_view indent_;
  const bool has_guard_ = has_guard(parsed(document_));  ///< Its body is not indented.
  const std::vector<bool> is_angle_ = find_angle_brackets(document_);
  Nesting nesting_;
  std::vector<int> levels_ = std::vector<int>(tokens_.size());  ///< Of the line that each token is on.
  std::size_t at_ = 0;
  std::size_t assignment_ = tokens_.size();  ///< The `=` of the last declaration.
  int line_level_ = 0;
  std::string out_;
};

}  // namespace

std::string formatted(const Document& document, std::string_view indent) {
  return Formatter(document, indent).format();
}

}  // namespace sdl::lsp
