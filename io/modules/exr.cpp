#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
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

std::string encode(const ImageFile& image, const EncodingOptions& options) {
  Imf::Header header(image.width, image.height);
  Imf::FrameBuffer buffer;
  const auto add = [&](const std::string& prefix, std::string_view letters, const auto& samples) {
    constexpr std::size_t size = sizeof samples[0];
    const Imf::PixelType type = size == sizeof(float) ? Imf::FLOAT : Imf::HALF;
    for (std::size_t i = 0; i < letters.size(); ++i) {
      header.channels().insert(prefix + letters[i], Imf::Channel(type));
      buffer.insert(prefix + letters[i],
                    Imf::Slice::Make(type, &samples[i], header.dataWindow(), size * letters.size(),
                                     size * letters.size() * image.width));
    }
  };
  const std::string_view letters = image.channels == 4 ? "RGBA" : "RGB";
  std::vector<half> halves;
  if (options.exr_floats) {
    add("", letters, image.samples_float);
  } else {
    halves.reserve(image.samples_float.size());
    for (const float sample : image.samples_float) halves.emplace_back(within_half(sample));
    add("", letters, halves);
  }
  for (const ImageLayer& layer : image.layers) add(layer.name + ".", layer.channels, layer.samples);

  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(buffer);
    file.writePixels(image.height);
  }
  return stream.str();
}

}  // namespace

extern "C" const ExrModule sdlrender_exr{decode, encode};

}  // namespace sdl
