#include "app/output.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/options/value.h"
#include "core/error.h"
#include "io/files.h"
#include "io/image_names.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;
using Format = ImageFile::Format;

/// Digits, as in `take_0.5`, are part of the name.
bool has_unknown_extension(const fs::path& path) {
  return path.extension().string().find_first_not_of(".0123456789") != std::string::npos &&
         !format_named_by(path);
}

InputError unknown_format(const fs::path& path) {
  return InputError(
      fmt::format("cannot write '{}': '{}' is not a known format; pictures are {}, and films {}",
                  path.string(), path.extension().string(), picture_extensions(), Movie::extensions()));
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
  } else if (!options.as_povray && Movie::is_named_by(path_)) {
    kind_ = Kind::Movie;
    format_ = {.file = Format::Png,
               .alpha = format_.alpha && Movie::holds_alpha(path_),
               .tone_map = format_.tone_map,
               .exposure = format_.exposure};
  } else if (!path_.has_filename() || fs::is_directory(path_, ignored)) {
    path_ = (path_.empty() ? scene.parent_path() : path_) / scene.stem() += extension;
  } else if (!has_extension && !fs::is_other(path_, ignored)) {
    if (!options.as_povray && !options.watch && !options.output.type && has_unknown_extension(path_))
      throw unknown_format(path_);
    path_ += extension;
  }
  if (format_.file == Format::Pnm && sdl::has_extension(path_, ".pgm") && !format_.grey)
    format_.grey = format_.has_bits = true;
}

fs::path Output::path(int frame) const {
  return path_.parent_path() / (path_.stem().string() + frames_.suffix(frame) + path_.extension().string());
}

fs::path Output::file(int frame) const {
  std::error_code ignored;
  if (kind_ == Kind::Nothing || kind_ == Kind::StandardOutput || fs::is_other(path_, ignored)) return {};
  return kind_ == Kind::Files ? path(frame) : path_;
}

std::vector<fs::path> Output::pass_files(int frame) const {
  std::vector<fs::path> files;
  if (!wants_passes() || format_.file == Format::Exr) return files;
  for (const Pass pass : options_.output.passes)
    files.push_back(path(frame).replace_extension(fmt::format(".{}.exr", name_of(pass))));
  return files;
}

bool Output::has_frame(int frame) const {
  const auto is_written = [](const fs::path& file) {
    std::error_code error;
    return fs::file_size(file, error) > 0 && !error;
  };
  const std::vector<fs::path> passes = pass_files(frame);
  return kind_ == Kind::Files && is_written(path(frame)) &&
         std::all_of(passes.begin(), passes.end(), is_written);
}

bool Output::is_named_like_a_frame(const fs::path& other) const {
  return kind_ == Kind::Files && other.extension() == path_.extension() &&
         other.stem().string().starts_with(path_.stem().string());
}

fs::path Output::partial_path() const {
  fs::path picture = file(0);
  if (picture.empty()) return {};
  return picture.replace_extension(".partial" +
                                   (kind_ == Kind::Movie ? ".png" : picture.extension().string()));
}

fs::path Output::state_path() const {
  if (file(0).empty() || !options_.keep_state) return {};
  // Named for the first frame, so that runs which render different subsets do not share it.
  return file(0) += ".state";
}

std::string Output::description() const {
  if (kind_ == Kind::Movie) return path_.string();
  if (kind_ != Kind::Files) return "";
  const int last = frames_.count() - 1;
  return last == 0 ? path(0).string() : fmt::format("{} to {}", path(0).string(), path(last).string());
}

std::optional<std::string> Output::warning() const {
  if (!options_.output.picture.alpha || kind_ == Kind::Nothing ||
      (format_.alpha && holds_alpha(format_.file)))
    return std::nullopt;
  return kind_ == Kind::Movie
             ? fmt::format("a {} film has no alpha, so +UA is lost; .mov, .mkv and .webm keep it",
                           path_.extension().string())
             : fmt::format("a {} picture has no alpha, so +UA is lost; .png and .exr keep it",
                           usual_extension(format_.file));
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
  // A state file gives way if it has to.
  std::error_code ignored;
  const std::size_t least_bytes = fs::exists(state_path(), ignored) ? 0 : 4096;
  refuse_planted_link(kind_ == Kind::Files ? path(0) : path_);
  if (kind_ == Kind::Files || kind_ == Kind::StandardOutput)
    check_format_holds(format_.file, options_.render.width, options_.render.height);
  if (kind_ == Kind::Files) check_writable(path(0), least_bytes);
  for (const fs::path& pass : pass_files(0)) {
    if (file(0).empty())
      throw InputError("--pass needs a picture with a file name, or an EXR picture (+FE) to hold the passes");
    refuse_planted_link(pass);
    check_writable(pass, 0);
  }
  if (kind_ == Kind::Movie) {
    check_writable(path_, least_bytes);
    movie_.emplace(path_, options_.output.frames_per_second, format_.alpha);
  }
}

EncodedFrame Output::encode(const Film& film, const GlobalSettings& scene,
                            std::vector<ImageLayer> passes) const {
  EncodedFrame encoded(1);
  if (kind_ == Kind::Nothing) return encoded;
  const OutputOptions& asked = options_.output;
  EncodingOptions encoding = asked.encoding;
  encoding.tga_run_lengths |= asked.compression == 1;
  encoding.pnm_as_text = asked.compression == 0;
  ImageFile image = develop(film, scene.gamma, format_.for_version(scene.is_version_3_8));
  if (format_.file == Format::Exr) image.layers.swap(passes);
  encoded.front() = encode_image(image, encoding);
  for (const ImageLayer& pass : passes)
    encoded.push_back(encode_image(as_picture(pass, film.width, film.height), {.exr_floats = true}));
  return encoded;
}

void Output::write_passes(int frame, const EncodedFrame& encoded) {
  std::size_t index = 0;
  for (const fs::path& pass : pass_files(frame)) {
    refuse_planted_link(pass);
    replace_file(pass, encoded.at(++index));
  }
}

void Output::write(int frame, std::string_view bytes) {
  if (kind_ == Kind::Files) refuse_planted_link(path(frame));
  if (kind_ == Kind::Files) replace_file(path(frame), bytes);
  if (kind_ == Kind::StandardOutput) write_all(stdout, bytes, "standard output");
  if (kind_ == Kind::Movie) movie_->add_frame(bytes);
}

void Output::write_partial(std::string_view bytes) {
  if (partial_path().empty()) return write(0, bytes);
  refuse_planted_link(partial_path());
  replace_file(partial_path(), bytes);
}

void Output::close() {
  if (movie_) movie_->finish();
}

}  // namespace sdl
