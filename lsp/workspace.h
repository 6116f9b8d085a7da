#pragma once

#include <optional>

#include "interpreter/interpret.h"
#include "lsp/definitions.h"

namespace sdl::lsp {

/// The editor's documents, and the files that they include. Whatever it returns lasts until `forget_files`.
class Workspace {
 public:
  /// The request supplies the search path and the header.
  explicit Workspace(SceneRequest settings) : settings_(std::move(settings)) {}

  /// What names may mean at an offset, the likeliest meaning of each first.
  std::vector<Definition> visible_at(const Document& document, std::uint32_t offset);
  /// Of the word at an offset.
  std::optional<Definition> definition_at(const Document& document, std::uint32_t offset);
  /// The file whose name in an `#include` is at an offset, or null.
  const Document* included_at(const Document& document, std::uint32_t offset);

  /// A path that the editor can open. A built-in include is first written to the user's cache folder.
  std::filesystem::path path_to_open(const Document& document) const;

  /// Makes the next question read from the disk again.
  void forget_files() { files_.clear(); }

  OpenDocuments open;

 private:
  struct Walk;

  const Document* find_include(const Document& scene, const Document& asking, const std::string& name);
  void collect(Walk& walk, const Document& document);

  SceneRequest settings_;
  std::map<std::filesystem::path, SharedDocument> files_;
};

}  // namespace sdl::lsp
