#pragma once

#include <cstdint>
#include <functional>

#include "io/files.h"

namespace sdl {

std::uint64_t hash_of(std::string_view bytes);
/// 0 if there is no such file.
std::uint64_t hash_of_file(const std::filesystem::path& path);

/// A log of checksummed records, after a line that gives the format's version. It only grows at its end, so a
/// process killed while writing loses just its last record. All throws are `InputError`, with only the
/// reason.
class StateFile {
 public:
  /// Every later release must read these as they are. New kinds go at the end.
  enum class Kind : std::uint32_t {
    Settings,     ///< Their hash.
    Source,       ///< A file's hash and path.
    Tile,         ///< Its frame above its index, and its pixels.
    Frame,        ///< Its index, and for a film its picture.
    Passes,       ///< As `Tile`, with the path tracer's sums so far.
    Home,         ///< The scene's folder, for the paths that follow.
    Written,      ///< The path of a file that the scene writes.
    FoundFrames,  ///< The run took each frame that had a file as finished.
  };

  struct Record {
    Kind kind;
    std::uint64_t number;
    std::string bytes;
  };

  explicit StateFile(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }
  bool is_open() const { return file_ != nullptr; }
  /// The offset of the next record.
  long end() const { return end_; }

  /// Whether the path is taken by a file that is not a state, and so must be left alone.
  bool is_foreign() const;

  /// Any older state stays until `fill` has added its records.
  void create(const Record& first, const std::function<void(StateFile&)>& fill = {});
  /// Opens the file to add to it, showing `visit` each record and its offset.
  void reopen(const std::function<void(Record&&, long offset)>& visit);
  void append(const Record& record);
  Record read_at(long offset);
  void cut_at(long offset);
  void remove();

 private:
  std::filesystem::path path_;
  File file_;
  long end_ = 0;
};

}  // namespace sdl
