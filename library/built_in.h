#pragma once

#include <optional>
#include <string_view>

namespace sdl {

/// The text of one of this folder's include files, such as "colors.inc" or "sdl/studio.inc".
std::optional<std::string_view> built_in_include(std::string_view name);

/// Whether the file is one of the others that POV-Ray installs: an include, a font or a picture.
bool comes_with_povray(std::string_view name);

}  // namespace sdl
