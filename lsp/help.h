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

/// The call, block or item whose values are being written.
struct Signature {
  std::string label;             ///< `Name(A, B)`
  std::vector<Span> parameters;  ///< In the label.
  std::string meaning;
  int argument = 0;  ///< Past the parameters if none is being written.
};

std::optional<Signature> signature_at(Workspace& workspace, const Document& document, std::uint32_t offset);

/// What a word means.
struct Explanation {
  Span word;
  std::string code;
  std::string prose;

  std::string plain_text() const { return code + "\n" + prose; }
  /// The scene's own text stays text.
  std::string markdown() const;
};

std::optional<Explanation> explain(Workspace& workspace, const Document& document, std::uint32_t offset);

}  // namespace sdl::lsp
