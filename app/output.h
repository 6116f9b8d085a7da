#pragma once

#include <filesystem>
#include <string>

#include "app/frames.h"
#include "app/movie.h"
#include "app/options/options.h"

namespace sdl {

/// Where pictures go, and in what form.
class Output {
 public:
  Output(const Options& options, const Frames& frames);

  /// Whether all frames go to one place, and so must come in order.
  bool is_stream() const { return kind_ == Kind::StandardOutput || kind_ == Kind::Movie; }
  /// The name without a frame number.
  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path path(int frame) const;
  /// Where to keep what `--continue` needs; empty if this output cannot be continued.
  std::filesystem::path state_path() const;
  /// The files written, for people; empty if there are none.
  std::string description() const;

  /// Throws `InputError` if it can tell already that writing would fail.
  void open();
  std::string encode(const Film& film, const std::optional<Gamma>& working) const;
  void write(int frame, std::string_view bytes);
  void close();

 private:
  enum class Kind { Nothing, Files, StandardOutput, Movie };

  /// A stranger's folder may hold a link where the picture would go. A name that the user gave is trusted.
  void refuse_planted_link(const std::filesystem::path& file) const;

  const Options& options_;
  const Frames& frames_;
  Kind kind_ = Kind::Files;
  std::filesystem::path path_;
  PictureFormat format_;
  std::optional<Movie> movie_;
};

}  // namespace sdl
