#include "interpreter/syntax/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "core/limits.h"
#include "interpreter/diagnostics/printable.h"
#include "interpreter/syntax/directives.h"
#include "interpreter/syntax/faults.h"

namespace sdl {
namespace {

constexpr char dos_end_of_file = '\x1A';

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_sign(char c) { return c == '-' || c == '+'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool starts_number(const char* at) { return is_digit(at[0]) || (at[0] == '.' && is_digit(at[1])); }

constexpr auto continues_word = [] {
  std::array<bool, 256> table{};
  for (char c = '0'; c <= 'z'; ++c) table[c] = is_letter(c) || is_digit(c);
  return table;
}();

const char* skip_blanks(const char* at) {
  while (is_blank(*at)) ++at;
  return at;
}

/// Reads a number of any form, with no sign.
const char* read_long_number(const char* at, const char* end, double& value) {
  const auto [after, problem] = std::from_chars(at, end, value);
  if (problem == std::errc::result_out_of_range) {
    const bool tiny = std::find(at, after, '-') != after;
    value = tiny ? 0 : std::numeric_limits<double>::infinity();
  }
  return after;
}

/// Reads a number, which may have a sign. Up to 15 digits and their power of ten are exact as doubles, so one
/// division rounds them correctly, in half the time that `from_chars` takes.
inline const char* read_number(const char* at, const char* end, double& value) {
  static constexpr double powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                             1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  const bool negative = *at == '-';
  const char* const first = at += is_sign(*at);
  std::uint64_t digits = 0;
  for (; is_digit(*at); ++at) digits = digits * 10 + (*at - '0');
  const char* const fraction = at += *at == '.';
  for (; is_digit(*at); ++at) digits = digits * 10 + (*at - '0');
  if (at - first > 15 || *at == 'e' || *at == 'E') {
    at = read_long_number(first, end, value);
  } else {
    value = static_cast<double>(static_cast<std::int64_t>(digits)) / powers_of_ten[at - fraction];
  }
  value *= 1 - 2 * negative;
  return at;
}

bool may_end_operand(TokenKind kind) {
  switch (kind) {
    case TokenKind::Word:
    case TokenKind::Number:
    case TokenKind::Vector:
    case TokenKind::String:
    case TokenKind::RightParen:
    case TokenKind::RightBracket:
    case TokenKind::Greater:
    case TokenKind::Directive: return true;
    default: return false;
  }
}

/// Very old scenes leave out the `#` of these. `version` is a value too, unless a number follows.
bool is_bare_directive(Keyword keyword, const char* after) {
  return keyword == Keyword::declare || keyword == Keyword::include || keyword == Keyword::default_ ||
         (keyword == Keyword::version && starts_number(skip_blanks(after)));
}

bool is_directive(Keyword keyword) {
  return std::count(std::begin(directive_keywords), std::end(directive_keywords), keyword) != 0;
}

}  // namespace

Scanner::Scanner(std::string_view text, SymbolTable& symbols)
    : begin_(text.data()),
      end_(begin_ + text.size()),
      resume_(text.starts_with(byte_order_mark) ? begin_ + byte_order_mark.size() : begin_),
      symbols_(symbols) {}

[[gnu::flatten]] void Scanner::fill(Tape& tape, std::size_t enough) {
  tape_ = &tape;
  const char* at = skip_gap(resume_);
  while (at != end_ && (tape.tokens.size() < enough || !may_part())) at = skip_gap(scan_token(at));
  resume_ = at;
  finished_ = at == end_;
  tape.tokens.push_back({.kind = TokenKind::End, .offset = static_cast<std::uint32_t>(at - begin_)});
}

std::size_t Scanner::step(Tape& tape) {
  tape_ = &tape;
  for (const std::size_t count = tape.tokens.size(); tape.tokens.size() == count;) {
    const char* const at = skip_gap(resume_);
    finished_ = at == end_;
    resume_ = finished_ ? add_punctuation(TokenKind::End, at, 0) : scan_token(at);
  }
  return resume_ - begin_;
}

bool Scanner::may_part() const {
  return open_directives_ == 0 && (previous_ == TokenKind::Comma || previous_ == TokenKind::Vector ||
                                   previous_ == TokenKind::RightBrace || previous_ == TokenKind::Semicolon);
}

const char* Scanner::skip_gap(const char* at) const {
  for (;;) {
    at = skip_blanks(at);
    if (at[0] == '/' && at[1] == '/') {
      at = std::find_if(at, end_, [](char c) { return c == '\n' || c == '\r'; });
    } else if (at[0] == '/' && at[1] == '*') {
      at = skip_block_comment(at);
    } else if (*at == dos_end_of_file || (*at == '\0' && at != end_)) {
      ++at;
    } else {
      return at;
    }
  }
}

const char* Scanner::skip_block_comment(const char* at) const {
  int depth = 0;
  for (const char* next = at; next != end_; ++next) {
    if (next[0] == '/' && next[1] == '*') {
      ++next;
      ++depth;
    } else if (next[0] == '*' && next[1] == '/') {
      ++next;
      if (--depth == 0) return next + 1;
    }
  }
  fail(at, "this comment is never closed; comments nest, so each '/*' needs its own '*/'");
}

const char* Scanner::scan_token(const char* at) {
  using enum TokenKind;
  if (is_letter(*at)) return scan_word(at, nullptr);
  if (starts_number(at)) return scan_number(at);
  switch (*at) {
    case '#': return scan_hash(at);
    case '"': return scan_string(at);
    case '<': return scan_less(at);
    case '+':
    case '-': return scan_sign(at);
    case '(': ++open_parentheses_; return add_punctuation(LeftParen, at);
    case ')': open_parentheses_ -= open_parentheses_ > 0; return add_punctuation(RightParen, at);
    case '{': return add_punctuation(LeftBrace, at);
    case '}': return add_punctuation(RightBrace, at);
    case '[': return add_punctuation(LeftBracket, at);
    case ']': return add_punctuation(RightBracket, at);
    case ',': return add_punctuation(Comma, at);
    case ';': return add_punctuation(Semicolon, at);
    case '.': return add_punctuation(Dot, at);
    case '?': return add_punctuation(Question, at);
    case ':': return add_punctuation(Colon, at);
    case '*': return add_punctuation(Star, at);
    case '/': return add_punctuation(Slash, at);
    case '&': return add_punctuation(And, at);
    case '|': return add_punctuation(Or, at);
    case '=': return add_punctuation(Equal, at);
    case '!': return at[1] == '=' ? add_punctuation(NotEqual, at, 2) : add_punctuation(Not, at);
    case '>': return at[1] == '=' ? add_punctuation(GreaterEqual, at, 2) : add_punctuation(Greater, at);
    default: return scan_stray(at);
  }
}

const char* Scanner::scan_word(const char* at, const char* hash) {
  const char* after = at + 1;
  while (continues_word[static_cast<unsigned char>(*after)]) ++after;
  const Symbol symbol = symbols_.intern({at, after});
  const Keyword keyword = keyword_of(symbol);
  if (hash != nullptr ? is_directive(keyword) : is_bare_directive(keyword, after)) {
    add_directive(keyword, hash != nullptr ? hash : at);
  } else {
    add(TokenKind::Word, at).symbol = symbol;
  }
  return after;
}

const char* Scanner::scan_hash(const char* at) {
  const char* const next = skip_gap(at + 1);
  return is_letter(*next) ? scan_word(next, at) : next;
}

const char* Scanner::scan_number(const char* at) {
  double value = 0;
  const char* after = read_number(at, end_, value);
  if (*after != '.') {
    add(TokenKind::Number, at).number = value;
    return after;
  }
  while (*after == '.' || is_digit(*after)) ++after;
  add_text(TokenKind::Invalid, at, "malformed number; is a comma missing?");
  return after;
}

const char* Scanner::scan_sign(const char* at) {
  const bool starts_list_item = previous_ == TokenKind::Comma || previous_ == TokenKind::LeftBrace ||
                                previous_ == TokenKind::LeftParen || previous_ == TokenKind::LeftBracket;
  if (starts_list_item && starts_number(at + 1)) return scan_number(at);
  return add_punctuation(*at == '-' ? TokenKind::Minus : TokenKind::Plus, at);
}

const char* Scanner::scan_less(const char* at) {
  if (at[1] == '=') return add_punctuation(TokenKind::LessEqual, at, 2);
  // `max(A <1, 2> B)` holds two comparisons.
  const bool may_compare = open_parentheses_ > 0 && may_end_operand(previous_);
  const char* const after = may_compare ? nullptr : scan_plain_vector(at);
  return after != nullptr ? after : add_punctuation(TokenKind::Less, at);
}

const char* Scanner::scan_plain_vector(const char* at) {
  std::array<double, 5> terms;
  std::uint8_t size = 0;
  const char* next = at;
  do {
    next = skip_blanks(next + 1);
    if (size == terms.size() || !starts_number(next + is_sign(*next))) return nullptr;
    next = skip_blanks(read_number(next, end_, terms[size++]));
  } while (*next == ',');
  if (size < 2 || next[0] != '>' || next[1] == '=') return nullptr;

  Token& vector = add(TokenKind::Vector, at);
  vector.size = size;
  vector.index = static_cast<std::uint32_t>(tape_->numbers.size());
  for (int i = 0; i < size; ++i) tape_->numbers.push_back(terms[i]);
  return next + 1;
}

const char* Scanner::scan_string(const char* at) {
  const char* next = at + 1;
  for (; next != end_ && *next != '"'; ++next) {
    if (*next == '\n' && suspect_string_ == nullptr) suspect_string_ = at;
    if (*next == '\\' && next + 1 != end_) ++next;
  }
  if (next == end_) fail(suspect_string_ != nullptr ? suspect_string_ : at, "this string is never closed");
  add_text(TokenKind::String, at, {at + 1, next});
  return next + 1;
}

const char* Scanner::scan_stray(const char* at) {
  if (!is_ascii(*at)) {
    add_text(TokenKind::Invalid, at, complaint_about_character({begin_, end_}, at - begin_));
    return std::find_if(at, end_, is_ascii);
  }
  add_text(TokenKind::Invalid, at,
           *at > ' ' && *at <= '~' ? fmt::format("stray '{}'", *at)
                                   : fmt::format("stray control character {}", static_cast<int>(*at)));
  return at + 1;
}

Token& Scanner::add(TokenKind kind, const char* at) {
  previous_ = kind;
  Token& token = tape_->tokens.emplace_back();
  token.kind = kind;
  token.offset = static_cast<std::uint32_t>(at - begin_);
  return token;
}

const char* Scanner::add_punctuation(TokenKind kind, const char* at, int length) {
  add(kind, at);
  return at + length;
}

void Scanner::add_directive(Keyword directive, const char* at) {
  Token& token = add(TokenKind::Directive, at);
  token.directive = directive;
  token.jumps = {};
  if (directive == Keyword::end && open_directives_ > 0) --open_directives_;
  if (opens_body(directive) && ++open_directives_ > limits::directive_depth) {
    fail(at, fmt::format("directives are nested more than {} deep", limits::directive_depth));
  }
}

void Scanner::add_text(TokenKind kind, const char* at, std::string_view text) {
  add(kind, at).index = static_cast<std::uint32_t>(tape_->strings.size());
  tape_->strings.emplace_back(text);
}

void Scanner::fail(const char* at, std::string message) const {
  // Stray bytes, as in a file that is no text, are the likelier cause. In a directive's body they may never
  // run.
  int depth = 0;
  for (const Token& token : tape_->tokens) {
    if (token.kind == TokenKind::Directive)
      depth += opens_body(token.directive) - (token.directive == Keyword::end);
    if (token.kind == TokenKind::Invalid && depth == 0 && begin_ + token.offset < at)
      throw SyntaxError{token.offset, tape_->strings[token.index]};
  }
  throw SyntaxError{static_cast<std::uint32_t>(at - begin_), std::move(message)};
}

}  // namespace sdl
