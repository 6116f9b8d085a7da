#include "interpreter/blocks/materials/image_sources.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <mutex>

#include "core/error.h"
#include "core/limits.h"
#include "core/memory/arena.h"
#include "core/noise/lattice.h"
#include "function/lanes.h"
#include "interpreter/blocks/function.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/evaluator/extensions.h"
#include "scene/scene.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;

/// The images of the scenes that this process has read, such as the earlier frames of an animation.
class ImageCache {
 public:
  std::shared_ptr<const ImageFile> load(const std::string& path) {
    std::error_code ignored;  // The decoder reports a file that cannot be read.
    const Stamp stamp{fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[fs::canonical(path, ignored)];
    if (entry.image && entry.stamp == stamp) return entry.image;
    auto image = std::make_shared<const ImageFile>(read_image(path));
    entry = {stamp, image};
    drop_idle_images();
    return image;
  }

 private:
  using Stamp = std::pair<fs::file_time_type, std::uintmax_t>;

  struct Entry {
    Stamp stamp;
    std::shared_ptr<const ImageFile> image;
  };

  /// Keeps the images that no scene holds from piling up.
  void drop_idle_images() {
    std::size_t pixels = 0;
    std::erase_if(entries_, [&](const auto& named) {
      const std::shared_ptr<const ImageFile>& image = named.second.image;
      if (image.use_count() != 1) return false;
      pixels += static_cast<std::size_t>(image->width) * image->height;
      return pixels > limits::idle_image_pixels;
    });
  }

  std::mutex mutex_;
  std::map<fs::path, Entry> entries_;
};

/// From stored values to those that a texture uses.
struct Decoding {
  Gamma stored;
  Gamma working;

  bool changes_values() const { return stored != working; }
  float operator()(float value) const {
    return changes_values() ? working.from_linear(stored.to_linear(value)) : value;
  }
  bool operator==(const Decoding&) const = default;
};

Decoding decoding_for(Reader& in, const ImageSource& source, ImageUse use) {
  if (use == ImageUse::Data) return {source.gamma.value_or(Gamma::linear())};
  const std::optional<Gamma> assumed = in.scene().settings.gamma;
  const Gamma working = assumed.value_or(Gamma::linear());
  const ImageFile& file = *source.file;
  const bool modern = in.version() >= 3.7;
  if (source.gamma) return {*source.gamma, working};
  if (file.declared_gamma && (modern || assumed)) return {*file.declared_gamma, working};
  if (file.format == ImageFile::Format::Pnm && in.version() >= 3.8) return {Gamma::bt709(), working};
  const bool used_as_stored =
      source.is_computed || file.format == ImageFile::Format::Pnm || file.format == ImageFile::Format::Tiff;
  if (!modern || used_as_stored) return {};
  return {file.samples_float.empty() ? Gamma::srgb() : Gamma::linear(), working};
}

/// What has been made of a scene's images, so that a texture in a loop costs nothing more each turn.
struct DecodedImages {
  std::multimap<const ImageFile*, std::pair<Decoding, Pixels>> by_file;
};

std::span<const float> levels_of(Arena& arena, const Decoding& decode, int top) {
  std::vector<float> levels(top + 1);
  for (int level = 0; level <= top; ++level) levels[level] = decode(static_cast<float>(level) / top);
  return arena.intern_list(std::move(levels));
}

template <class T>
const T* data_or_null(const std::vector<T>& samples) {
  return samples.empty() ? nullptr : samples.data();
}

Pixels decode_pixels(Arena& arena, const ImageFile& file, const Decoding& decode) {
  Pixels pixels{file.width,
                file.height,
                file.channels,
                data_or_null(file.samples8),
                data_or_null(file.samples16),
                data_or_null(file.samples_float)};
  if (file.samples_float.empty()) {
    pixels.levels = levels_of(arena, decode, file.samples8.empty() ? 65535 : 255);
  } else if (decode.changes_values()) {
    const std::span<float> samples = arena.adopt(file.samples_float);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (!pixels.has_alpha() || (i + 1) % file.channels != 0) samples[i] = decode(samples[i]);
    }
    pixels.samples_float = samples.data();
  }
  std::vector<Color> palette;
  for (const std::array<std::uint8_t, 4>& entry : file.palette) {
    const Rgb color{pixels.levels[entry[0]], pixels.levels[entry[1]], pixels.levels[entry[2]]};
    palette.push_back({color, 0, 1 - static_cast<float>(entry[3]) / 255});
  }
  if (!palette.empty()) pixels.set_palette(arena, std::move(palette));
  return pixels;
}

/// Row 0 of the image is at y = 0, and values wrap round outside 0 to 1, both as in POV-Ray.
ImageFile sample_function(const Function& function, int width, int height) {
  constexpr int block_rows = 8, block_columns = packet_size / block_rows;
  const bool in_color = result_count(function) > 1;
  ImageFile image{.width = width, .height = height, .channels = in_color ? 4 : 1};
  image.samples16.resize(static_cast<std::size_t>(width) * height * image.channels);
  const auto sample_block = [&](int left, int top) {
    Packet<Vec3> points;
    Packet<std::size_t> places;
    int count = 0;
    for (int row = top; row < std::min(top + block_rows, height); ++row) {
      for (int column = left; column < std::min(left + block_columns, width); ++column) {
        points.set(count, {column / std::max(width - 1.0, 1.0), row / std::max(height - 1.0, 1.0), 0});
        places.set(count++, (static_cast<std::size_t>(row) * width + column) * image.channels);
      }
    }
    Packet<double> terms[5];
    evaluate(function, points, count, terms);
    if (in_color) compute(terms[3], count, [&](int lane) { return 1 - terms[4][lane]; });
    for (int lane = 0; lane < count; ++lane) {
      for (int i = 0; i < image.channels; ++i)
        image.samples16[places[lane] + i] =
            lattice_index(std::trunc(static_cast<float>(terms[i][lane]) * 65535));
    }
  };
  for (int top = 0; top < height; top += block_rows) {
    for (int left = 0; left < width; left += block_columns) sample_block(left, top);
  }
  return image;
}

ImageFile read_function_image(Reader& in) {
  const Location at = in.last_location();
  const int width = in.read_int();
  in.skip_comma();
  const int height = in.read_int();
  if (width < 1 || height < 1 || static_cast<std::size_t>(width) * height > limits::picture_pixels) {
    in.fail(at, fmt::format("an image must have from 1 to {} pixels, not {} x {}", limits::picture_pixels,
                            width, height));
  }
  const Function& function = *read_function(in);
  if (parameter_count(function) > 3 || (result_count(function) != 1 && result_count(function) != 5)) {
    in.fail(at, "an image needs a float function of x, y and z, a pattern or a pigment");
  }
  return sample_function(function, width, height);
}

/// Passes the optional type, which only supplies the extension that a name may lack, and the file's name or
/// an image that the calling program has declared.
std::shared_ptr<const ImageFile> read_named_image(Reader& in) {
  static const std::map<Keyword, std::vector<std::string>> extensions{
      {Keyword::png, {".png"}}, {Keyword::jpeg, {".jpg", ".jpeg"}}, {Keyword::gif, {".gif"}},
      {Keyword::tga, {".tga"}}, {Keyword::ppm, {".ppm"}},           {Keyword::pgm, {".pgm"}},
      {Keyword::bmp, {".bmp"}}, {Keyword::hdr, {".hdr"}},           {Keyword::exr, {".exr"}},
      {Keyword::iff, {".iff"}}, {Keyword::tiff, {".tif", ".tiff"}}, {Keyword::pot, {".pot"}},
      {Keyword::sys, {".png"}},
  };
  const auto type = extensions.find(in.peek_keyword());
  if (type != extensions.end()) in.advance();
  if (auto declared = in.accept_declared<ImageFile>()) return declared;
  if (!in.at_string()) in.fail_expected("an image, such as png \"picture.png\"");
  const Location at = in.location();
  const std::string name =
      with_extension(in.evaluator(), in.read_file_name(), at,
                     type != extensions.end() ? type->second : extensions.at(Keyword::png));
  return load_image(in, in.find_file(name, at), at);
}

/// A file is decoded once for the whole scene. A function's image has only this use.
Pixels pixels_of(Reader& in, const ImageSource& source, const Decoding& decoding) {
  const auto decode_into = [&](Arena& arena) {
    return decode_pixels(arena, *arena.keep(source.file), decoding);
  };
  if (source.is_computed) return decode_into(in.arena());
  auto& decoded = in.builder().shared<DecodedImages>().by_file;
  const auto known = decoded.equal_range(source.file.get());
  auto found = std::find_if(known.first, known.second,
                            [&](const auto& entry) { return entry.second.first == decoding; });
  if (found == known.second)
    found = decoded.insert({source.file.get(), {decoding, decode_into(in.scene().arena)}});
  return found->second.second;
}

}  // namespace

Gamma read_gamma(Reader& in) {
  if (in.accept(Keyword::srgb)) return Gamma::srgb();
  if (in.accept(Keyword::bt709)) return Gamma::bt709();
  if (in.accept(Keyword::bt2020)) return Gamma::bt2020();
  const Location at = in.location();
  const double exponent = in.read_float();
  if (!(exponent > 0)) in.fail(at, "a gamma must be above 0");
  return Gamma::power(static_cast<float>(exponent));
}

std::shared_ptr<const ImageFile> load_image(Reader& in, const std::string& path, Location at) {
  static ImageCache cache;
  try {
    return cache.load(path);
  } catch (const InputError& error) {
    in.fail(at, error.what());
  }
}

ImageSource read_image_source(Reader& in) {
  ImageSource source{.is_computed = in.accept(Keyword::function)};
  source.file =
      source.is_computed ? std::make_shared<const ImageFile>(read_function_image(in)) : read_named_image(in);
  for (;;) {
    if (in.accept(Keyword::gamma)) {
      source.gamma = read_gamma(in);
    } else if (in.accept(Keyword::premultiplied)) {
      source.premultiplied = in.read_switch();
    } else {
      return source;
    }
  }
}

Bitmap bitmap_of(Reader& in, const ImageSource& source, ImageUse use) {
  const ImageFile::Format format = source.file->format;
  const bool usually_premultiplied = format == ImageFile::Format::Exr || format == ImageFile::Format::Tiff;
  return {.pixels = pixels_of(in, source, decoding_for(in, source, use)),
          .premultiplied = use == ImageUse::Colors && source.premultiplied.value_or(usually_premultiplied)};
}

std::shared_ptr<const ImageFile> read_image_samples(Reader& in) {
  const ImageSource source = read_image_source(in);
  if (!source.gamma || source.gamma->is_linear()) return source.file;
  const Pixels pixels = bitmap_of(in, source, ImageUse::Data).pixels;
  const bool in_color = pixels.channels > 2 || !pixels.palette.empty();
  ImageFile decoded{source.file->format, pixels.width, pixels.height, in_color ? 3 : 1};
  for (int row = 0; row < pixels.height; ++row) {
    for (int column = 0; column < pixels.width; ++column) {
      const Rgb color = pixels.color(column, row).rgb;
      decoded.samples_float.insert(decoded.samples_float.end(), &color.r, &color.r + decoded.channels);
    }
  }
  return std::make_shared<const ImageFile>(std::move(decoded));
}

}  // namespace sdl
