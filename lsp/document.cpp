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
  const Span last = count == 0 ? Span{} : span_of(tape.tokens[count - 1]);
  if (last.end > offset) return tape.tokens[count - 1].kind == TokenKind::String;
  // A word that was typed here would not become a token.
  const Document probe("probe.sdl", std::string(slice({last.begin, offset})) + " Word");
  const std::size_t before_word = probe.tokens_before(offset - last.begin);
  return probe.tape.tokens[before_word].kind == TokenKind::End;
}

void blank_out(std::string& text, Span span) {
  std::fill(text.begin() + span.begin, text.begin() + span.end, ' ');
}

}  // namespace sdl::lsp
