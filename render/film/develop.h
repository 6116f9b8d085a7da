#pragma once

#include <optional>

#include "io/image.h"
#include "render/film/dither.h"
#include "render/film/film.h"

namespace sdl {

/// How light brighter than white is fitted into a file of whole numbers.
enum class ToneMap : std::uint8_t { Clip, Reinhard, Aces, Neutral };

/// What a picture's samples should be.
struct PictureFormat {
  ImageFile::Format file = ImageFile::Format::Png;
  int bits = 8;  ///< 1 to 16, where the file has the choice.
  bool alpha = false;
  bool grey = false;
  bool dither = false;
  DitherMethod dither_method = DitherMethod::BlueNoise;
  Gamma gamma = Gamma::srgb();
  ToneMap tone_map = ToneMap::Clip;
  float exposure = 0;     ///< In stops. It acts before the tone map, and on files of floats too.
  bool has_bits = false;  ///< Where these two are not given, the scene's version has a say.
  bool has_gamma = false;

  PictureFormat for_version(bool is_3_8) const {
    PictureFormat format = *this;
    if (grey && !has_bits && !is_3_8) format.bits = 16;
    if (file == ImageFile::Format::Pnm && !has_gamma && is_3_8) format.gamma = Gamma::bt709();
    return format;
  }
};

bool holds_alpha(ImageFile::Format file);

/// Turns light into a file's samples, leaving out whatever that kind of file cannot hold. `working` is the
/// scene's working space; without one, the film's values are taken as already encoded for a screen.
ImageFile develop(const Film& film, const std::optional<Gamma>& working, const PictureFormat& format);

}  // namespace sdl
