#pragma once

#include <set>

#include "interpreter/interpret.h"
#include "lsp/document.h"

namespace sdl::lsp {

/// A message at a place.
struct Remark {
  std::filesystem::path file;
  TextRange range;
  std::string message;

  bool operator==(const Remark&) const = default;
};

struct Finding {
  Remark remark;
  Diagnostic::Severity severity = Diagnostic::Severity::Error;
  /// It comes from running the text, and so may depend on what includes it.
  bool is_from_run = false;
  std::vector<Remark> chain;  ///< The calls and includes that led there, innermost first.
};

struct Report {
  std::vector<Finding> findings;
  std::set<std::filesystem::path> files_read;
};

/// Parses and runs a document, writing no file. After an error it drops the statement at fault and runs
/// again, to find the next. `settings` must have a flag for cancelling, and a time limit for all the runs
/// together.
Report check(const Document& document, const OpenDocuments& open, const SceneRequest& settings);

}  // namespace sdl::lsp
