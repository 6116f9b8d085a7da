#pragma once

#include <span>

#include "lsp/document.h"

namespace sdl::lsp {

/// A place where a name is written.
struct Mention {
  const Document* document;
  Span span;
  bool defines;
};

/// A file, a macro or a function, as it bears on one name.
struct NameScope {
  std::string_view macro;  ///< Its name, if it is one.
  std::vector<Mention> mentions;
  /// Some mention does not follow a parameter or a local of this scope, and so means what the caller has.
  bool looks_outside = false;
  /// Some mention follows only locals of branches that may not have run.
  bool may_look_outside = false;
  std::vector<std::string_view> calls;  ///< The names before a `(`.
  std::vector<const Token*> includes;
  std::vector<std::size_t> inner;  ///< The scopes that are written directly in this one.
};

/// The scopes of a document, starting with the file's. Several names are treated as if they were one.
std::vector<NameScope> scopes_in(const Document& document, std::span<const std::string_view> names);

}  // namespace sdl::lsp
