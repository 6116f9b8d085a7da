#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/image.h"

// The extensions of the formats that pictures are written in.
namespace sdl {

/// In any letter case.
std::optional<ImageFile::Format> format_named_by(const std::filesystem::path& path);
std::string_view usual_extension(ImageFile::Format format);
/// For messages: ".png .jpg …".
std::string picture_extensions();

}  // namespace sdl
