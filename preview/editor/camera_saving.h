#pragma once

#include "preview/editor/camera_text.h"
#include "preview/editor/reading.h"

namespace sdl::preview {

/// Where a view is written so that it is in force. That is the scene's last camera, unless this is in a macro
/// or a library, which others may use, or holds directives. The view is then added to the scene's file.
struct CameraHome {
  std::string file;  ///< As a `Spot` names it.
  bool replaces;

  /// Nothing if the scene has no text of its own.
  static std::optional<CameraHome> of(const Reading& reading);
  /// A camera that is replaced keeps its comments, and the items that the view leaves alone. Throws
  /// `InputError`.
  void save(const Reading& reading, const CameraText& camera) const;
};

}  // namespace sdl::preview
