#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>

namespace sdl::preview {

/// Absolute, with links resolved. The file need not exist.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Enough to tell that a file has changed, been replaced, appeared or gone.
struct Stamp {
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t changed_nanoseconds = 0;

  static Stamp of(const std::filesystem::path& path);
  bool operator==(const Stamp&) const = default;
};

/// Notices changes to the files that a scene reads. It asks for each by name, again and again, which unlike
/// inotify follows renames and links, and works on network and virtual machine shares. Safe on any thread.
class Watcher {
 public:
  /// Forgets all files, before a new reading.
  void clear();
  /// To be called before the file is read. It need not exist.
  void add(const std::filesystem::path& path);
  /// For a file that the scene itself writes, which would otherwise have it read for ever.
  void ignore(const std::filesystem::path& path);

  /// Waits a moment. True if a file has changed, and its writer seems to have finished.
  bool wait_for_change();

 private:
  using Stamps = std::map<std::filesystem::path, Stamp>;

  std::mutex mutex_;
  Stamps stamps_;
  std::set<std::filesystem::path> ignored_;
};

}  // namespace sdl::preview
