#pragma once

#include <cstdint>
#include <functional>

#include "io/files.h"

namespace sdl {

std::uint64_t hash_of(std::string_view bytes);

/// A log of checksummed records, after a line that gives the format's version. It only grows at its end, so a
/// process killed while writing loses just its last record. All throws are `InputError`, with only the
/// reason.
class StateFile {
 public:
  enum class Kind : std::uint32_t { Settings, Source, Tile, Frame };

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

  void create(const Record& first);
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
