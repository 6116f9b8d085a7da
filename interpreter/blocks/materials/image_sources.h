#pragma once

#include <memory>

#include "interpreter/reader.h"
#include "io/image.h"
#include "material/bitmap.h"

namespace sdl {

/// An image as a scene names it.
struct ImageSource {
  std::shared_ptr<const ImageFile> file;
  std::optional<Gamma> gamma;
  std::optional<bool> premultiplied;
  bool is_computed = false;  ///< Made by a function.
};

ImageSource read_image_source(Reader& in);

/// A file is decoded once, for this scene and those after it, for as long as it does not change.
std::shared_ptr<const ImageFile> load_image(Reader& in, const std::string& path, Location at);

/// Colours are brought into the scene's working space; data are decoded only if a `gamma` is written.
enum class ImageUse : std::uint8_t { Colors, Data };

Bitmap bitmap_of(Reader& in, const ImageSource& source, ImageUse use);

}  // namespace sdl
