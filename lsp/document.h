#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "interpreter/syntax/syntax_error.h"
#include "interpreter/syntax/tape.h"
#include "lsp/lines.h"

namespace sdl::lsp {

/// One version of a file, scanned however broken it is. It never changes, so threads may share it.
class Document {
 public:
  Document(std::filesystem::path file, std::string contents);
  Document(const Document&) = delete;

  std::string_view slice(Span span) const {
    return std::string_view(text).substr(span.begin, span.end - span.begin);
  }
  /// The number of tokens that begin before the offset.
  std::size_t tokens_before(std::uint32_t offset) const;
  /// The token must be one of `tape`.
  Span span_of(const Token& token) const { return {token.offset, token_ends_[&token - tape.tokens.data()]}; }
  std::string_view text_of(const Token& token) const { return slice(span_of(token)); }
  /// The word or directive that a cursor touches, or null.
  const Token* word_at(std::uint32_t offset) const;
  /// `local` for the name in `local.Name`; empty if no dot comes before the token.
  std::string_view owner_of(const Token& token) const;
  /// Whether the token is a name that stands for a variable or macro, and not for a member or a key.
  bool is_variable(const Token& token) const;
  bool is_in_comment_or_string(std::uint32_t offset) const;

  const std::filesystem::path path;
  const std::string text;
  const Lines lines;
  /// Not parsed, so its directives have no jumps. It is empty for a JSON scene.
  Tape tape;
  /// Strings and comments that never close. Each was skipped, to scan what follows.
  std::vector<SyntaxError> unscanned;

 private:
  std::vector<std::uint32_t> token_ends_;
};

using SharedDocument = std::shared_ptr<const Document>;
/// The editor's buffers, by the `identity_of` their paths.
using OpenDocuments = std::map<std::filesystem::path, SharedDocument>;

/// Overwrites with spaces, so that no offset moves.
void blank_out(std::string& text, Span span);

inline bool is_directive(const Token& token, Keyword directive) {
  return token.kind == TokenKind::Directive && token.directive == directive;
}

/// A word that a scene may declare.
inline bool is_name(const Token& token) {
  return token.kind == TokenKind::Word && !is_reserved(token.symbol);
}

inline Keyword keyword_of(const Token& token) {
  return token.kind == TokenKind::Word ? sdl::keyword_of(token.symbol) : Keyword::none;
}

}  // namespace sdl::lsp
