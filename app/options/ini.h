#pragma once

#include <string_view>

#include "app/options/options.h"

namespace sdl {

/// Applies one argument in POV-Ray's syntax: a switch, `Key=Value`, a scene, or an INI file with perhaps a
/// `[Section]`. Throws `InputError`, or `SceneError` for a place in an INI file.
void apply_argument(Options& options, std::string_view argument);

/// Reads the user's own `povray.ini`, if there is one.
void apply_default_ini(Options& options);

/// The file that `Create_Ini` names; empty if none.
std::filesystem::path ini_to_create(const Options& options);
/// Writes the settings given to it.
void create_ini(const Options& options);

/// Looks for a scene as POV-Ray does: with `.pov` added if need be, here and then in the library folders.
/// Returns the name unchanged if there is none.
std::filesystem::path find_scene(const Options& options);

}  // namespace sdl
