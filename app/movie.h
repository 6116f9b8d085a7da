#pragma once

#include <sys/types.h>

#include "io/files.h"

namespace sdl {

/// An installed ffmpeg, making a film of the PNG files that it is given. All throws are `InputError`.
class Movie {
 public:
  Movie(const std::filesystem::path& path, double frames_per_second);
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
