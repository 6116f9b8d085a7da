#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "app/state_file.h"

namespace sdl {

/// The files that saved work depends on. They are judged by their contents, since the scene's folder, or a
/// library, may have moved.
class StateSources {
 public:
  explicit StateSources(const std::filesystem::path& scene);

  void add(const std::filesystem::path& path);
  /// A file that an animation writes for itself may hold anything when it is continued.
  void add_written(const std::filesystem::path& path);
  bool has_written() const { return !written_.empty(); }

  /// Appends what the file lacks.
  void save_new(StateFile& file);
  /// For a file that holds none yet.
  void save_all(StateFile& file);

  /// Takes an earlier run's `Source`, `Home` and `Written` records, in order.
  void load(const StateFile::Record& record);
  /// As the earlier runs knew them.
  const std::vector<std::filesystem::path>& loaded_names() const { return loaded_names_; }
  /// These say how the files differ from the earlier runs', if they do: as far as is known before the scene
  /// is read, and after. New files matter only to a frame that is half done.
  std::optional<std::string> change_before_reading();
  std::optional<std::string> change_after_reading(bool allows_new_files);

 private:
  struct Source {
    std::filesystem::file_time_type age;  ///< When it was read.
    std::optional<std::uint64_t> hash;    ///< Waits until it is needed, to spare short renders.
  };

  std::uint64_t hash_as_read(const std::filesystem::path& name);
  std::filesystem::path place_today(const std::filesystem::path& loaded_name) const;

  std::filesystem::path scene_;
  std::map<std::filesystem::path, Source> sources_;
  std::set<std::filesystem::path> written_;
  std::vector<std::pair<StateFile::Kind, std::filesystem::path>> unsaved_;
  bool home_is_saved_ = false;

  std::optional<std::filesystem::path> loaded_home_;
  std::vector<std::filesystem::path> loaded_names_;
  std::map<std::filesystem::path, std::uint64_t> loaded_hashes_;  ///< By today's place.
  std::set<std::filesystem::path> lost_;                          ///< Those of them that are not there.
};

}  // namespace sdl
