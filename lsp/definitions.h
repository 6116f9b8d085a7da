#pragma once

#include "lsp/document.h"

namespace sdl::lsp {

/// A place where a name gets its meaning.
struct Definition {
  enum class Kind { Global, Local, Parameter, Macro };

  const Document* document;
  Kind kind;
  std::size_t directive;  ///< An index of the document's tokens.
  Span name_span;
  /// The macro whose text holds the definition; empty at the top level.
  Span macro;

  std::string_view name() const { return document->slice(name_span); }
  /// The index of the token after the declaration, or after the heading of a macro or loop.
  std::size_t end() const;
  /// From the directive to that end.
  Span span() const;
  /// The text as written, cut short if it is long. Of a macro, the heading.
  std::string excerpt() const;
  /// The comment that stands just above.
  std::string comment() const;
  /// Of a macro, or of a function that names them.
  std::vector<std::string_view> parameters() const;
};

/// In the order of the text, whether they run or not.
std::vector<Definition> definitions_in(const Document& document);

}  // namespace sdl::lsp
