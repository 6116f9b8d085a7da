#pragma once

#include <filesystem>
#include <string>

#include "app/frames.h"
#include "app/movie.h"
#include "app/options/options.h"
#include "scene/settings.h"

namespace sdl {

/// The bytes of a frame's files: the picture, then each pass that it cannot hold.
using EncodedFrame = std::vector<std::string>;

/// Where pictures go, and in what form.
class Output {
 public:
  /// Throws `InputError`.
  Output(const Options& options, const Frames& frames);

  /// Whether all frames go to one place, and so must come in order.
  bool is_stream() const { return kind_ == Kind::StandardOutput || kind_ == Kind::Movie; }
  /// The name without a frame number.
  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path path(int frame) const;
  /// The file that this frame replaces; empty if it goes to a device, or nowhere.
  std::filesystem::path file(int frame) const;
  /// Those of the passes that are not layers of the picture.
  std::vector<std::filesystem::path> pass_files(int frame) const;
  bool wants_passes() const { return kind_ != Kind::Nothing && !options_.output.passes.empty(); }
  /// Whether the frame has files of its own already.
  bool has_frame(int frame) const;
  bool is_named_like_a_frame(const std::filesystem::path& other) const;
  /// Where an unfinished picture goes; empty if there is no file to keep it from.
  std::filesystem::path partial_path() const;
  /// Where to keep what `--continue` needs; empty if this output cannot be continued.
  std::filesystem::path state_path() const;
  /// The files written, for people; empty if there are none.
  std::string description() const;
  /// About what was asked for, and this format cannot hold.
  std::optional<std::string> warning() const;

  /// Throws `InputError` if it can tell already that writing would fail.
  void open();
  EncodedFrame encode(const Film& film, const GlobalSettings& scene, std::vector<ImageLayer> passes) const;
  /// These go before the picture, so that a frame that has a picture is whole.
  void write_passes(int frame, const EncodedFrame& encoded);
  void write(int frame, std::string_view bytes);
  void write_partial(std::string_view bytes);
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
