#include "lsp/document.h"

#include <algorithm>

#include "interpreter/json/scene.h"
#include "interpreter/syntax/scanner.h"

namespace sdl::lsp {

Document::Document(std::filesystem::path file, std::string contents)
    : path(std::move(file)), text(std::move(contents)), lines(text) {
  constexpr std::size_t most_rescans = 20;
  SymbolTable symbols;
  std::string mended = is_json_scene(path) ? "" : text;
  for (;;) {
    try {
      tape = {};
      Scanner(mended, symbols).fill(tape, mended.size() + 1);
      return;
    } catch (const SyntaxError& error) {
      unscanned.push_back(error);
      if (mended[error.offset] == '"' && unscanned.size() < most_rescans) {
        blank_out(mended, {error.offset, lines.line(lines.position_of(error.offset).line).end});
      } else {
        mended.resize(error.offset);
      }
    }
  }
}

std::size_t Document::tokens_before(std::uint32_t offset) const {
  const auto is_before = [&](const Token& token) { return token.offset < offset; };
  return std::partition_point(tape.tokens.begin(), tape.tokens.end() - 1, is_before) - tape.tokens.begin();
}

Span Document::span_of(const Token& token) const {
  if (token.kind != TokenKind::String) return {token.offset, word_around(text, token.offset).end};
  return {token.offset, token.offset + static_cast<std::uint32_t>(tape.strings[token.index].size()) + 2};
}

bool Document::is_in_comment_or_string(std::uint32_t offset) const {
  const std::size_t count = tokens_before(offset);
  std::uint32_t at = count == 0 ? 0 : span_of(tape.tokens[count - 1]).end;
  if (at > offset) return tape.tokens[count - 1].kind == TokenKind::String;
  int open_comments = 0;
  for (; at < offset; ++at) {
    const std::string_view rest = slice({at, offset});
    if (open_comments == 0 && (rest.starts_with("//") || rest.starts_with('"'))) {
      const std::size_t line_break = rest.find_first_of("\r\n");
      if (line_break == std::string_view::npos) return true;
      at += line_break;
    } else if (rest.starts_with("/*") || (open_comments > 0 && rest.starts_with("*/"))) {
      open_comments += text[at++] == '/' ? 1 : -1;
    }
  }
  return open_comments > 0;
}

void blank_out(std::string& text, Span span) {
  std::fill(text.begin() + span.begin, text.begin() + span.end, ' ');
}

}  // namespace sdl::lsp
