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
      token_ends_.clear();
      for (Scanner scanner(mended, symbols); !scanner.finished();)
        token_ends_.push_back(static_cast<std::uint32_t>(scanner.step(tape)));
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

const Token* Document::word_at(std::uint32_t offset) const {
  const std::size_t count = tokens_before(offset + 1);
  // A cursor just after a word is also just before what follows it.
  for (std::size_t back = 1; back <= std::min<std::size_t>(count, 2); ++back) {
    const Token& token = tape.tokens[count - back];
    const bool is_word = token.kind == TokenKind::Word || token.kind == TokenKind::Directive;
    if (is_word && span_of(token).touches(offset)) return &token;
  }
  return nullptr;
}

std::string_view Document::owner_of(const Token& token) const {
  const bool follows_dot = &token - tape.tokens.data() >= 2 && (&token)[-1].kind == TokenKind::Dot;
  return follows_dot ? text_of((&token)[-2]) : "";
}

bool Document::is_variable(const Token& token) const {
  const std::string_view owner = owner_of(token);
  return is_name(token) && (owner.empty() || owner == "local" || owner == "global");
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
