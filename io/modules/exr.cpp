#include <ImfHeader.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "io/images/codecs.h"
#include "io/modules/exr_layers.h"

namespace sdl {
namespace {

float within_half(float value) {
  return std::isnan(value) ? 0 : std::clamp<float>(value, -HALF_MAX, HALF_MAX);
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
    return read_exr(stream, bytes.size());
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
