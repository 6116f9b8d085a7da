#include <ImfHeader.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "io/images/codecs.h"

namespace sdl {
namespace {

float within_half(float value) {
  return std::isnan(value) ? 0 : std::clamp<float>(value, -HALF_MAX, HALF_MAX);
}

ImageFile read_pixels(Imf::RgbaInputFile& file, std::size_t file_bytes) {
  const Imath::Box2i window = file.dataWindow();
  const bool alpha = (file.channels() & Imf::WRITE_A) != 0;
  ImageFile image =
      sized_image(ImageFile::Format::Exr, std::int64_t{window.max.x} - window.min.x + 1,
                  std::int64_t{window.max.y} - window.min.y + 1, alpha ? 4 : 3, file_bytes, 16384);
  if (!file.isComplete()) throw InputError(cut_short);
  // With no step between rows, each row lands in the same buffer.
  std::vector<Imf::Rgba> row(image.width);
  file.setFrameBuffer(row.data() - window.min.x, 1, 0);
  for (int y = 0; y < image.height; ++y) {
    file.readPixels(window.min.y + y);
    for (const Imf::Rgba& pixel : row) {
      image.samples_float.insert(image.samples_float.end(),
                                 {within_half(pixel.r), within_half(pixel.g), within_half(pixel.b)});
      if (alpha) image.samples_float.push_back(within_half(pixel.a));
    }
  }
  return image;
}

ImageFile decode(std::string_view bytes) {
  static std::once_flag global_settings;
  std::call_once(global_settings, [] {
    Imf::Header::setMaxImageSize(limits::picture_side, limits::picture_side);
    Imf::Header::setMaxTileSize(limits::image_tile_side, limits::image_tile_side);
  });
  Imf::StdISStream stream;
  stream.str(std::string(bytes));
  try {
    Imf::RgbaInputFile file(stream);
    return read_pixels(file, bytes.size());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {  // Not all of OpenEXR's are its own.
    throw InputError(error.what());
  }
}

std::string encode(const ImageFile& image) {
  const bool alpha = image.channels == 4;
  Imf::StdOSStream stream;
  {
    Imf::RgbaOutputFile file(stream, Imf::Header(image.width, image.height),
                             alpha ? Imf::WRITE_RGBA : Imf::WRITE_RGB);
    std::vector<Imf::Rgba> row(image.width);
    file.setFrameBuffer(row.data(), 1, 0);
    const float* sample = image.samples_float.data();
    for (int y = 0; y < image.height; ++y) {
      for (Imf::Rgba& pixel : row) {
        pixel = {within_half(sample[0]), within_half(sample[1]), within_half(sample[2]),
                 alpha ? sample[3] : 1};
        sample += image.channels;
      }
      file.writePixels();
    }
  }
  return stream.str();
}

}  // namespace

extern "C" const ExrModule sdlrender_exr{decode, encode};

}  // namespace sdl
