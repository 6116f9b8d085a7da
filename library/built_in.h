#pragma once

#include <string_view>

namespace sdl {

/// One of this folder's include files.
struct BuiltInInclude {
  std::string_view name;  ///< "colors.inc", "sdl/studio.inc"
  std::string_view text;
};

/// Null if there is none. Letter case does not matter, since scenes come from Windows too.
const BuiltInInclude* find_built_in_include(std::string_view name);

/// The first that declares the name, or defines it as a macro; null if none does.
const BuiltInInclude* built_in_include_with(std::string_view name);

/// Whether the file is one of the others that POV-Ray installs: an include, a font or a picture.
bool comes_with_povray(std::string_view name);

}  // namespace sdl
