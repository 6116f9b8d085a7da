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

/// The one name of a file, which need not exist, among the many that links and `..` give it.
std::filesystem::path identity_of(const std::filesystem::path& path);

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

  /// Makes `open` give this text in place of the file's: an editor's buffer, or what a dry run has written.
  void stand_in(const std::filesystem::path& path, std::shared_ptr<const std::string> text);
  /// Null if nothing stands in for the file.
  const std::string* stand_in_for(const std::filesystem::path& path) const;

  /// Ends a reading. Returns whether most of what is held is of files that it did not use, or cannot reuse.
  bool is_mostly_stale();

  Sources sources;
  SymbolTable symbols;

 private:
  struct Entry {
    std::shared_ptr<const Tape> tape;
    std::filesystem::file_time_type changed;
    std::uintmax_t size;
    bool is_used = true;  ///< By the reading in hand.
  };

  struct StandIn {
    std::shared_ptr<const std::string> text;
    std::shared_ptr<const Tape> tape;
  };

  TapeFeed start(std::uint32_t file);

  std::map<std::filesystem::path, Entry> entries_;
  std::map<std::filesystem::path, StandIn> stand_ins_;
  std::map<const BuiltInInclude*, std::shared_ptr<const Tape>> built_in_;
};

}  // namespace sdl
