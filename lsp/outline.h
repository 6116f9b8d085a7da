#pragma once

#include "lsp/document.h"

namespace sdl::lsp {

struct OutlineEntry {
  enum class Kind { Macro, Function, Variable, DeclaredBlock, Statement };

  Kind kind;
  std::string name;
  std::string detail;
  Span whole;
  Span name_span;
  std::vector<OutlineEntry> children;  ///< Of a macro.
};

/// The macros, the first declaration of each name, and the blocks that stand in no other.
std::vector<OutlineEntry> outline_of(const Document& document);

}  // namespace sdl::lsp
