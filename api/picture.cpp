#include "api/picture.h"

#include "core/error.h"
#include "io/files.h"
#include "io/image_names.h"
#include "render/passes.h"

namespace sdlrender {
namespace {

using Format = sdl::ImageFile::Format;

sdl::PictureFormat format_for(const Picture& picture, const std::filesystem::path& name,
                              const FileOptions& options) {
  if (!picture.negative) throw std::invalid_argument("this picture does not come from a render");
  const std::optional<Format> file = sdl::format_named_by(name);
  if (!file) {
    throw std::invalid_argument(fmt::format("'{}' is not a known format; pictures are {}",
                                            name.extension().string(), sdl::picture_extensions()));
  }
  sdl::PictureFormat format = picture.negative->format;
  format.file = *file;
  if (options.bits) format.bits = option_within("bits", *options.bits, 1, 32);
  format.grey = options.grey || sdl::has_extension(name, ".pgm");
  format.dither = options.dither;
  const std::optional<sdl::DitherMethod> method = sdl::dither_method_named(options.dither_method);
  if (!method) {
    throw std::invalid_argument(fmt::format("dither_method must be one of {}, not {:?}",
                                            fmt::join(sdl::dither_method_names, ", "),
                                            options.dither_method));
  }
  format.dither_method = *method;
  if (options.gamma) format.gamma = sdl::Gamma::power(option_within("gamma", *options.gamma, 0.01, 100));
  return format;
}

std::string encoded(const Picture& picture, const std::filesystem::path& name, const FileOptions& options) {
  const sdl::PictureFormat format = format_for(picture, name, options);
  sdl::ImageFile image = sdl::develop(picture.negative->film, picture.negative->working, format);
  if (format.file == Format::Exr) image.layers = picture.negative->passes;
  return sdl::encode_image(image,
                           {.jpeg_quality = option_within("jpeg_quality", options.jpeg_quality, 1, 100),
                            .exr_floats = format.bits == 32});
}

}  // namespace

Picture picture_from(std::shared_ptr<const Negative> negative) {
  const auto develop = [&](Format file) {
    sdl::PictureFormat format = negative->format;
    format.file = file;
    format.alpha = true;
    return sdl::develop(negative->film, negative->working, format);
  };
  Picture picture{negative->film.width, negative->film.height, develop(Format::Png).samples8,
                  develop(Format::Exr).samples_float};
  for (const sdl::ImageLayer& pass : negative->passes) picture.passes[pass.name] = pass.samples;
  picture.negative = std::move(negative);
  return picture;
}

std::string Picture::png() const {
  return sdl::encode_image({.width = width,
                            .height = height,
                            .channels = 4,
                            .samples8 = srgb,
                            .declared_gamma = sdl::Gamma::srgb()});
}

std::string Picture::encode(const std::string& extension, const FileOptions& options) const {
  try {
    return encoded(*this, "picture." + extension, options);
  } catch (const sdl::InputError& error) {
    throw Error(error.what());
  }
}

void Picture::save(const std::filesystem::path& path, const FileOptions& options) const {
  try {
    sdl::replace_file(path, encoded(*this, path, options));
    if (sdl::format_named_by(path) == Format::Exr) return;
    for (const sdl::ImageLayer& pass : negative->passes) {
      const sdl::ImageFile image = sdl::as_picture(pass, negative->film.width, negative->film.height);
      sdl::replace_file(std::filesystem::path(path).replace_extension(pass.name + ".exr"),
                        sdl::encode_image(image, {.exr_floats = true}));
    }
  } catch (const sdl::InputError& error) {
    throw Error(error.what());
  }
}

}  // namespace sdlrender
