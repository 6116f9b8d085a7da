#include "interpreter/syntax/faults.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cctype>

#include "interpreter/diagnostics/printable.h"
#include "interpreter/syntax/directives.h"
#include "interpreter/syntax/scanner.h"

namespace sdl {
namespace {

/// Web pages and word processors put in characters that pass for plain ones.
constexpr std::pair<std::string_view, std::string_view> lookalikes[] = {
    {"\u00a0", "this is a no-break space; use a plain one"},
    {"\u200b", "there is an invisible character here, U+200B"},
    {byte_order_mark, "there is an invisible character here, U+FEFF"},
    {"\u201c", "this is a curly quote; use a plain '\"'"},
    {"\u201d", "this is a curly quote; use a plain '\"'"},
    {"\u2013", "this is a dash; use a plain '-'"},
    {"\u2212", "this is a typeset minus; use a plain '-'"}};

bool is_outside_ascii(char byte) { return (byte & 0x80) != 0; }
bool may_be_in_word(char byte) { return is_outside_ascii(byte) || std::isalnum(byte) != 0 || byte == '_'; }

std::string latin1_as_utf8(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) utf8::append(byte, std::back_inserter(text));
  return text;
}

/// The columns of white space that begin an offset's line, and whether the offset is the first after them.
std::pair<int, bool> margin_at(std::string_view text, std::size_t line_start, std::size_t offset) {
  constexpr int tab_width = 4;
  int columns = 0;
  for (; text[line_start] == ' ' || text[line_start] == '\t'; ++line_start)
    columns += text[line_start] == '\t' ? tab_width - columns % tab_width : 1;
  return {columns, line_start == offset};
}

}  // namespace

std::string_view accented_word_at(std::string_view text, std::size_t offset) {
  constexpr std::size_t reach = 100;
  if (offset >= text.size() || !may_be_in_word(text[offset])) return {};
  std::size_t begin = offset, end = offset;
  while (begin > 0 && offset - begin < reach && may_be_in_word(text[begin - 1])) --begin;
  while (end < text.size() && end - offset < reach && may_be_in_word(text[end])) ++end;
  for (const auto& [character, complaint] : lookalikes) {
    const std::string_view run = text.substr(0, end);
    for (std::size_t at = 0; (at = run.find(character, begin)) != std::string_view::npos;) {
      if (at > offset) {
        end = at;
        break;
      }
      begin = at + character.size();
    }
  }
  if (begin > offset) return {};
  const std::string_view word = text.substr(begin, end - begin);
  return std::ranges::any_of(word, is_outside_ascii) ? word : std::string_view();
}

std::optional<SyntaxError> fault_in_word(std::string_view text, std::size_t offset) {
  const std::string_view word = accented_word_at(text, offset);
  if (word.empty() || is_utf16(text)) return std::nullopt;
  return SyntaxError{
      static_cast<std::uint32_t>(word.data() - text.data()),
      fmt::format("only comments and strings may hold characters outside ASCII, as '{}' does",
                  utf8::is_valid(word.begin(), word.end()) ? std::string(word) : latin1_as_utf8(word))};
}

std::string complaint_about_character(std::string_view text, std::size_t offset) {
  if (const std::optional<SyntaxError> fault = fault_in_word(text, offset)) return fault->message;
  for (const auto& [character, complaint] : lookalikes) {
    if (text.substr(offset).starts_with(character)) return std::string(complaint);
  }
  return is_utf16(text) ? "this file is UTF-16; save it as UTF-8"
                        : "only comments and strings may hold characters outside ASCII";
}

// A `}` that is missing deep inside makes each later one close the block before its own. The first `}` that
// is indented less than its `{` shows where that began.
std::optional<std::uint32_t> unclosed_brace(std::string_view text, std::uint32_t from) {
  struct Open {
    std::uint32_t offset;
    int margin;
  };
  std::vector<Open> open;
  std::vector<std::size_t> open_before_body;
  std::optional<std::uint32_t> block, suspect;
  bool is_in_block = false;
  SymbolTable symbols;
  Tape tape;
  try {
    std::size_t line_start = 0, passed = 0;
    for (Scanner scanner(text, symbols); !scanner.finished(); tape.tokens.clear(), tape.numbers.clear()) {
      scanner.step(tape);
      const Token& token = tape.tokens.back();
      const std::size_t line_break = text.substr(passed, token.offset - passed).find_last_of("\r\n");
      if (line_break != std::string_view::npos) line_start = passed + line_break + 1;
      passed = token.offset;

      if (token.kind == TokenKind::LeftBrace) {
        open.push_back({token.offset, margin_at(text, line_start, token.offset).first});
        if (!block && token.offset >= from) {
          block = token.offset;
          is_in_block = true;
        }
      } else if (token.kind == TokenKind::RightBrace && !open.empty()) {
        const auto [margin, starts_line] = margin_at(text, line_start, token.offset);
        if (is_in_block && !suspect && starts_line && margin < open.back().margin)
          suspect = open.back().offset;
        if (open.back().offset == block) is_in_block = false;
        open.pop_back();
      } else if (token.kind == TokenKind::Directive && opens_body(token.directive)) {
        open_before_body.push_back(open.size());
      } else if (token.kind == TokenKind::Directive && !open_before_body.empty()) {
        // What one branch opens, the next opens again.
        if (token.directive == Keyword::else_ || opens_branch(token.directive))
          open.resize(std::min(open.size(), open_before_body.back()));
        if (token.directive == Keyword::end) open_before_body.pop_back();
      }
    }
  } catch (const SyntaxError&) {
    return std::nullopt;
  }
  if (open.empty() || open.front().offset > block) return std::nullopt;
  return suspect ? suspect : block;
}

}  // namespace sdl
