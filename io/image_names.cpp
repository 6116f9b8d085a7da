#include "io/image_names.h"

#include <algorithm>

#include "io/files.h"

namespace sdl {
namespace {

struct PictureExtension {
  const char* text;
  ImageFile::Format format;
};

/// A format's usual extension comes first.
constexpr PictureExtension picture_extension_rows[] = {
    {".png", ImageFile::Format::Png}, {".jpg", ImageFile::Format::Jpeg}, {".jpeg", ImageFile::Format::Jpeg},
    {".tga", ImageFile::Format::Tga}, {".bmp", ImageFile::Format::Bmp},  {".ppm", ImageFile::Format::Pnm},
    {".pgm", ImageFile::Format::Pnm}, {".hdr", ImageFile::Format::Hdr},  {".exr", ImageFile::Format::Exr}};

}  // namespace

std::optional<ImageFile::Format> format_named_by(const std::filesystem::path& path) {
  for (const PictureExtension& row : picture_extension_rows) {
    if (has_extension(path, row.text)) return row.format;
  }
  return std::nullopt;
}

std::string_view usual_extension(ImageFile::Format format) {
  return std::find_if(std::begin(picture_extension_rows), std::end(picture_extension_rows),
                      [&](const PictureExtension& row) { return row.format == format; })
      ->text;
}

std::string picture_extensions() {
  std::string all;
  for (const PictureExtension& row : picture_extension_rows)
    all.append(all.empty() ? "" : " ").append(row.text);
  return all;
}

}  // namespace sdl
