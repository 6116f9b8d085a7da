#pragma once

#include <optional>
#include <set>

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

  /// The file, of any size, that the directive at this token includes when `scene` is rendered; or null.
  const Document* included_by(const Document& scene, const Document& asking, const Token& directive);
  /// The file that `+HI` includes before the scene, or null.
  const Document* header_of(const Document& scene);
  /// The open documents, and those in the project's folders or beside `document`, that may include it.
  std::vector<const Document*> possible_includers(const Document& document);
  /// Whether the file is built in, or on the search path and outside the project's folders.
  bool is_library(const Document& document) const;

  /// A path that the editor can open. A built-in include is first written to the user's cache folder.
  std::filesystem::path path_to_open(const Document& document) const;

  /// Makes the next question read from the disk again.
  void forget_files() {
    files_.clear();
    listed_folders_.clear();
    project_files_.clear();
  }

  OpenDocuments open;
  std::vector<std::filesystem::path> project_folders;  ///< Those that the editor has open.

 private:
  struct Walk;

  /// A larger include is an exported mesh, and too slow to scan for each hover.
  static constexpr std::uintmax_t largest_searched_file = std::uintmax_t{16} << 20;

  const Document* find_include(const Document& scene, const Document& asking, const std::string& name,
                               std::uintmax_t most_bytes = largest_searched_file);
  bool is_in_project(const std::filesystem::path& path) const;
  void list_scenes(const std::filesystem::path& folder, bool with_subfolders);
  void collect(Walk& walk, const Document& document);

  SceneRequest settings_;
  std::map<std::filesystem::path, SharedDocument> files_;
  std::set<std::filesystem::path> listed_folders_;
  std::map<std::filesystem::path, std::string> project_files_;  ///< The text of those that include others.
};

}  // namespace sdl::lsp
