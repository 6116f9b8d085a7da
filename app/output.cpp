#include "app/output.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/options/table.h"
#include "core/error.h"
#include "io/files.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;
using Format = ImageFile::Format;

struct Extension {
  std::string_view text;
  Format format;
};

/// A format's usual extension comes first.
constexpr Extension extensions[] = {{".png", Format::Png}, {".jpg", Format::Jpeg}, {".jpeg", Format::Jpeg},
                                    {".tga", Format::Tga}, {".bmp", Format::Bmp},  {".ppm", Format::Pnm},
                                    {".pgm", Format::Pnm}, {".hdr", Format::Hdr},  {".exr", Format::Exr}};

std::string_view usual_extension(Format format) {
  return std::find_if(std::begin(extensions), std::end(extensions),
                      [&](auto row) { return row.format == format; })
      ->text;
}

std::optional<Format> format_named_by(const fs::path& path) {
  for (const Extension& extension : extensions) {
    if (same_letters(path.extension().string(), extension.text)) return extension.format;
  }
  return std::nullopt;
}

bool names_movie(const fs::path& path) {
  constexpr std::string_view movies[] = {".mp4", ".mkv", ".mov", ".webm", ".gif"};
  return std::any_of(std::begin(movies), std::end(movies),
                     [&](auto movie) { return same_letters(path.extension().string(), movie); });
}

}  // namespace

Output::Output(const Options& options, const Frames& frames)
    : options_(options), frames_(frames), path_(options.output.name), format_(options.output.picture) {
  // POV-Ray goes by the type alone, and adds its extension to any other: scripts rely on "x.png.tga".
  const Format implied = options.as_povray ? Format::Png : format_named_by(path_).value_or(Format::Png);
  format_.file = options.output.type.value_or(implied);
  const std::string_view extension = usual_extension(format_.file);
  const fs::path scene = options.scene == "-" ? "stdin" : options.scene;
  const bool has_extension =
      options.as_povray ? path_.extension() == extension : format_named_by(path_) == format_.file;
  std::error_code ignored;

  if (!options.output.on || options.check_only) {
    kind_ = Kind::Nothing;
  } else if (path_ == "-") {
    kind_ = Kind::StandardOutput;
  } else if (!options.as_povray && names_movie(path_)) {
    kind_ = Kind::Movie;
    format_ = {.file = Format::Png};
  } else if (!path_.has_filename() || fs::is_directory(path_, ignored)) {
    path_ = (path_.empty() ? scene.parent_path() : path_) / scene.stem() += extension;
  } else if (!has_extension && !fs::is_other(path_, ignored)) {
    path_ += extension;
  }
}

fs::path Output::path(int frame) const {
  return path_.parent_path() / (path_.stem().string() + frames_.suffix(frame) + path_.extension().string());
}

fs::path Output::state_path() const {
  std::error_code ignored;
  const bool has_file = (kind_ == Kind::Files || kind_ == Kind::Movie) && !fs::is_other(path_, ignored);
  if (!has_file || !options_.keep_state) return {};
  // Named for the first frame, so that runs which render different subsets do not share it.
  return (kind_ == Kind::Files ? path(0) : fs::path(path_)) += ".state";
}

std::string Output::description() const {
  if (kind_ == Kind::Movie) return path_.string();
  if (kind_ != Kind::Files) return "";
  const int last = frames_.count() - 1;
  return last == 0 ? path(0).string() : fmt::format("{} to {}", path(0).string(), path(last).string());
}

void Output::refuse_planted_link(const fs::path& file) const {
  std::error_code ignored;
  if (options_.sandbox && kind_ != Kind::Nothing && file != options_.output.name &&
      fs::is_symlink(file, ignored)) {
    throw InputError(
        fmt::format("cannot write '{}': the sandbox does not write through a link", file.string()));
  }
}

void Output::open() {
  // How well a picture will compress cannot be known, so only a disk that is all but full is caught here.
  constexpr std::size_t least_bytes = 4096;
  refuse_planted_link(kind_ == Kind::Files ? path(0) : path_);
  if (kind_ == Kind::Files || kind_ == Kind::StandardOutput)
    check_format_holds(format_.file, options_.render.width, options_.render.height);
  if (kind_ == Kind::Files) check_writable(path(0), least_bytes);
  if (kind_ == Kind::Movie) {
    check_writable(path_, least_bytes);
    movie_.emplace(path_, options_.output.frames_per_second);
  }
}

std::string Output::encode(const Film& film, const std::optional<Gamma>& working) const {
  return kind_ == Kind::Nothing ? ""
                                : encode_image(develop(film, working, format_), options_.output.encoding);
}

void Output::write(int frame, std::string_view bytes) {
  if (kind_ == Kind::Files) refuse_planted_link(path(frame));
  if (kind_ == Kind::Files) replace_file(path(frame), bytes);
  if (kind_ == Kind::StandardOutput) write_all(stdout, bytes, "standard output");
  if (kind_ == Kind::Movie) movie_->add_frame(bytes);
}

void Output::close() {
  if (movie_) movie_->finish();
}

}  // namespace sdl
