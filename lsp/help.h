#pragma once

#include "lsp/vocabulary.h"
#include "lsp/workspace.h"

// What the editor shows around the cursor.
namespace sdl::lsp {

struct Completion {
  /// In the order in which they are offered.
  enum class Kind { Keyword, Macro, Variable, BuiltIn };

  std::string label;
  Kind kind;
  std::string detail;
};

std::vector<Completion> complete(Workspace& workspace, Vocabulary& vocabulary, const Document& document,
                                 std::uint32_t offset);

/// The call of a macro or function whose arguments are being written.
struct CallInProgress {
  Definition callee;
  int argument;
};

std::optional<CallInProgress> call_at(Workspace& workspace, const Document& document, std::uint32_t offset);

/// `Name(A, B)`
std::string signature_of(const Definition& definition);

/// Markdown, in which the scene's own text stays text.
std::string describe(const Definition& definition);

}  // namespace sdl::lsp
