#pragma once

#include "preview/editor/stage.h"

// Which text made the things in the picture.
namespace sdl::preview {

/// The shape's keyword and place, the calls that led there, the places that name it as a declared object, and
/// the statement that put it in the scene.
Diagnostic describe_placement(const Stage& stage, const Stage::Placement& placement);

/// The camera that is in force, the calls that led there, and the cameras before it. Nothing for the default
/// one.
std::optional<Diagnostic> describe_camera(const Reading& reading);

/// The index of the placement that the same text makes now, wherever edits have taken that text.
std::optional<std::size_t> follow_placement(const Stage& earlier, std::size_t placement, const Stage& now);

}  // namespace sdl::preview
