#pragma once

#include <map>
#include <mutex>
#include <set>

#include "interpreter/interpret.h"

namespace sdl {

/// Hashes files, and large ones only once while they are unchanged. Safe on any thread.
class FileHashes {
 public:
  std::uint64_t of(const std::filesystem::path& path);

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  std::mutex mutex_;
  std::map<std::filesystem::path, std::pair<Stamp, std::uint64_t>> known_;
};

/// What one reading of a scene found in its files. With it, ranks tell whether they have read the same scene.
class Footprint {
 public:
  struct Step {
    std::filesystem::path path;
    FileUse use;
    std::uint64_t hash;  ///< Of a file that was read.
  };

  Footprint() = default;
  /// From `packed`.
  explicit Footprint(std::string_view bytes);

  /// `stand_in`, unless null, is what the scene gets in place of the file's contents.
  void add(const std::filesystem::path& path, FileUse use, FileHashes& hashes,
           const std::string* stand_in = nullptr);

  const std::vector<Step>& steps() const { return steps_; }
  bool has_written() const { return has_written_; }
  std::string packed() const;
  /// Equal where the contents were, whatever their paths.
  std::string digest() const;
  /// Whether the scene would find the same here and now.
  bool is_current(FileHashes& hashes) const;

 private:
  std::vector<Step> steps_;
  std::set<std::pair<std::filesystem::path, FileUse>> since_last_write_;
  bool has_written_ = false;
};

}  // namespace sdl
