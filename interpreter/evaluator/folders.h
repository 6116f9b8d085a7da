#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sdl {

struct SceneRequest;

/// Where a scene's files are looked for, and where it may write.
class Folders {
 public:
  struct Found {
    std::filesystem::path path;
    /// Only Windows would have found it: the name has backslashes, or differs in case.
    bool is_inexact = false;
  };

  explicit Folders(const SceneRequest& request);

  /// `asking_file` is the file in which the name is written.
  std::optional<Found> find(const std::string& name, const std::filesystem::path& asking_file) const;
  /// In the order in which `find` tries them. The empty path is the working directory.
  std::vector<std::filesystem::path> searched(const std::filesystem::path& asking_file) const;

  /// Whether this is a file that the scene may read.
  bool offers(const std::filesystem::path& path) const;
  /// False if there is a sandbox, and the path does not lead to a file in it.
  bool allows_reading(const std::filesystem::path& path) const;

  /// The path to write to, with links resolved. Throws `InputError` in a sandbox, and unless it lies under
  /// the scene's folder, the working directory or the output folder.
  std::filesystem::path writable(const std::string& name) const;

 private:
  std::filesystem::path scene_folder_;
  std::filesystem::path output_folder_;
  std::vector<std::filesystem::path> libraries_;
  std::optional<std::vector<std::filesystem::path>> sandbox_;
};

}  // namespace sdl
