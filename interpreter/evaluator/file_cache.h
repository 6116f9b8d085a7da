#pragma once

#include <filesystem>
#include <map>

#include "interpreter/diagnostics/sources.h"
#include "interpreter/syntax/tape.h"
#include "library/built_in.h"

namespace sdl {

/// A file that is being run or read, tape by tape.
struct TapeFeed {
  std::shared_ptr<const Tape> tape;
  std::unique_ptr<TapeReader> rest;  ///< Null once `tape` is the last.

  /// Drops the tape for the next one. Throws `SceneError`.
  void read_on();
};

/// Serves one reading of a scene at a time.
class FileCache {
 public:
  /// Parses the file's first tape, unless the file is small and has not changed since it was last parsed.
  /// Throws `InputError` or `SceneError`.
  TapeFeed open(const std::filesystem::path& path);
  TapeFeed open(const BuiltInInclude& include);
  TapeFeed open_text(std::string text, std::string shown_name);
  /// For a file that the scene writes, faster than its time stamp can tell.
  void forget(const std::filesystem::path& path);

  Sources sources;
  SymbolTable symbols;

 private:
  struct Entry {
    std::shared_ptr<const Tape> tape;
    std::filesystem::file_time_type changed;
    std::uintmax_t size;
  };

  TapeFeed start(std::uint32_t file);

  std::map<std::filesystem::path, Entry> entries_;
  std::map<const BuiltInInclude*, std::shared_ptr<const Tape>> built_in_;
};

}  // namespace sdl
