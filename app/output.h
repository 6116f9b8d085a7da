#pragma once

#include <filesystem>
#include <string>

#include "app/frames.h"
#include "app/options/options.h"

namespace sdl {

/// Where pictures go, and in what form.
class Output {
 public:
  enum class Kind { Nothing, Files, StandardOutput, Movie };

  Output(const Options& options, const Frames& frames);

  Kind kind() const { return kind_; }
  /// The name without a frame number.
  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path path(int frame) const;

  /// Throws `InputError` if it can tell already that writing would fail.
  void check() const;
  std::string encode(const Film& film, const std::optional<Gamma>& working) const;
  void write(int frame, std::string_view bytes) const;

 private:
  const Options& options_;
  const Frames& frames_;
  Kind kind_ = Kind::Files;
  std::filesystem::path path_;
  PictureFormat format_;
};

}  // namespace sdl
