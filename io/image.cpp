#include "io/image.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

#include <mutex>

#include "io/files.h"
#include "io/images/codecs.h"
#include "io/module.h"

namespace sdl {
namespace {

using namespace std::string_view_literals;

ImageFile decode_exr(std::string_view bytes) { return module_table<ExrModule>().decode(bytes); }
ImageFile decode_tiff(std::string_view bytes) { return module_table<TiffModule>().decode(bytes); }

struct Decoder {
  std::string_view signature;
  ImageFile (*decode)(std::string_view);
};

constexpr Decoder decoders[] = {
    {"\x89PNG", decode_png},  {"\xff\xd8\xff", decode_jpeg},
    {"GIF8", decode_gif},     {"BM", decode_bmp},
    {"P2", decode_pnm},       {"P3", decode_pnm},
    {"P5", decode_pnm},       {"P6", decode_pnm},
    {"#?", decode_hdr},       {"v/1\x01", decode_exr},
    {"II*\0"sv, decode_tiff}, {"MM\0*"sv, decode_tiff},
    {"II+\0"sv, decode_tiff}, {"MM\0+"sv, decode_tiff},
};

void append(void* text, void* bytes, int size) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
}

std::string encode_with_stb(const ImageFile& image, const EncodingOptions& options) {
  std::string bytes;
  const auto write = [&](auto writer, const auto& samples, auto... more) {
    return writer(append, &bytes, image.width, image.height, image.channels, samples.data(), more...) != 0;
  };
  static std::mutex settings_mutex;  // stb's settings are global.
  const std::scoped_lock lock(settings_mutex);
  stbi_write_tga_with_rle = options.tga_run_lengths ? 1 : 0;
  // A TGA file may start with either row, but some programs read only one that starts at the top.
  const bool is_tga = image.format == ImageFile::Format::Tga;
  stbi_flip_vertically_on_write(is_tga ? 1 : 0);
  bool written = false;
  switch (image.format) {
    case ImageFile::Format::Jpeg:
      written = write(stbi_write_jpg_to_func, image.samples8, options.jpeg_quality);
      break;
    case ImageFile::Format::Tga: written = write(stbi_write_tga_to_func, image.samples8); break;
    case ImageFile::Format::Bmp: written = write(stbi_write_bmp_to_func, image.samples8); break;
    case ImageFile::Format::Hdr: written = write(stbi_write_hdr_to_func, image.samples_float); break;
    default: break;
  }
  if (!written) throw InputError("cannot write a picture in this format");
  constexpr std::size_t tga_descriptor = 17;
  constexpr char top_first = 0x20;
  if (is_tga) bytes[tga_descriptor] |= top_first;
  return bytes;
}

}  // namespace

ImageFile decode_image(std::string_view bytes) {
  for (const Decoder& decoder : decoders) {
    if (bytes.starts_with(decoder.signature)) return decoder.decode(bytes);
  }
  if (looks_like_tga(bytes)) return decode_tga(bytes);
  throw InputError("it is not a PNG, JPEG, GIF, TGA, BMP, PPM, PGM, HDR, EXR or TIFF file");
}

ImageFile read_image(const std::string& path) {
  const std::string bytes = read_file(path);
  try {
    return decode_image(bytes);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read the image '{}': {}", path, error.what()));
  }
}

void check_format_holds(ImageFile::Format format, int width, int height) {
  // stb would write the low 16 bits of the size. libjpeg reads a little less than JPEG allows.
  const int most = format == ImageFile::Format::Jpeg  ? 65'500
                   : format == ImageFile::Format::Tga ? 65'535
                                                      : limits::picture_side;
  if (std::max(width, height) > most) {
    throw InputError(fmt::format("a picture in this format may have at most {} pixels a side", most));
  }
}

std::string encode_image(const ImageFile& image, const EncodingOptions& options) {
  check_format_holds(image.format, image.width, image.height);
  switch (image.format) {
    case ImageFile::Format::Png: return encode_png(image);
    case ImageFile::Format::Pnm: return encode_pnm(image, options.pnm_as_text);
    case ImageFile::Format::Exr: return module_table<ExrModule>().encode(image, options);
    default: return encode_with_stb(image, options);
  }
}

}  // namespace sdl
