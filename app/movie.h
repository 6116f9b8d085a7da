#pragma once

#include <sys/types.h>

#include "io/files.h"

namespace sdl {

/// An installed ffmpeg, making a film of the PNG files that it is given. All throws are `InputError`.
class Movie {
 public:
  /// Whether the path's extension is that of a film, and of one that can be transparent.
  static bool is_named_by(const std::filesystem::path& path);
  static bool holds_alpha(const std::filesystem::path& path);
  /// ".mp4 .mkv" and so on.
  static std::string extensions();

  Movie(const std::filesystem::path& path, double frames_per_second, bool alpha);
  /// Abandons an unfinished film, leaving any older one in place.
  ~Movie();

  void add_frame(std::string_view png);
  void finish();

 private:
  /// Returns whether ffmpeg ended well.
  bool wait();

  std::filesystem::path path_;
  Replacement film_;
  File input_;
  pid_t ffmpeg_ = 0;
};

}  // namespace sdl
