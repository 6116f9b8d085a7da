#include <tiffio.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "io/images/codecs.h"

namespace sdl {
namespace {

/// A file in memory, as libtiff wants one described.
struct TiffSource {
  std::string_view bytes;
  toff_t position = 0;

  static TiffSource& of(thandle_t handle) { return *static_cast<TiffSource*>(handle); }

  static tmsize_t read(thandle_t handle, void* target, tmsize_t size) {
    TiffSource& self = of(handle);
    const std::size_t count =
        self.bytes.copy(static_cast<char*>(target), size, std::min<toff_t>(self.position, self.bytes.size()));
    self.position += count;
    return static_cast<tmsize_t>(count);
  }

  static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    TiffSource& self = of(handle);
    if (origin != SEEK_SET) offset += origin == SEEK_CUR ? self.position : self.bytes.size();
    return self.position = offset;
  }

  TIFF* open() {
    return TIFFClientOpen(
        "image", "rm", this, read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; }, seek,
        [](thandle_t) { return 0; }, [](thandle_t handle) -> toff_t { return of(handle).bytes.size(); },
        nullptr, nullptr);
  }
};

ImageFile decode(std::string_view bytes) {
  static std::once_flag global_settings;
  std::call_once(global_settings, [] {
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
  });
  TiffSource stream{bytes};
  const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(stream.open(), TIFFClose);
  if (!tiff) throw InputError("the file is damaged or cut short");
  char reason[1024] = "";
  if (TIFFRGBAImageOK(tiff.get(), reason) == 0) throw InputError(reason);

  std::uint32_t width = 0;
  std::uint32_t height = 0;
  TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
  ImageFile image = sized_image(ImageFile::Format::Tiff, width, height, 4, bytes.size(), 16384);
  // libtiff allocates a whole tile, however small the picture is.
  for (const ttag_t tag : {TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH}) {
    if (std::uint32_t side = 0; TIFFGetField(tiff.get(), tag, &side) != 0 && side > limits::image_tile_side) {
      throw InputError(fmt::format("its tiles are more than {} pixels a side", limits::image_tile_side));
    }
  }
  std::vector<std::uint32_t> pixels(std::size_t{width} * height);
  if (TIFFReadRGBAImageOriented(tiff.get(), width, height, pixels.data(), ORIENTATION_TOPLEFT, 1) == 0) {
    throw InputError("the file is damaged or cut short");
  }
  image.samples8.reserve(image.sample_count());
  for (const std::uint32_t pixel : pixels) {
    for (const int shift : {0, 8, 16, 24}) image.samples8.push_back(pixel >> shift);
  }
  return image;
}

}  // namespace

extern "C" const TiffModule sdlrender_tiff{decode};

}  // namespace sdl
