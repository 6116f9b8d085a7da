#pragma once

#include "interpreter/interpret.h"
#include "render/film/develop.h"
#include "render/settings.h"

namespace sdl::preview {

struct Request {
  SceneRequest scene;
  RenderSettings render;
  PictureFormat picture;
  bool denoise = false;
  bool may_save = true;
  int port = 0;  ///< 0 for any that is free.

  std::function<void(const std::string&)> on_address;
  /// Gets errors and warnings, also those about moves that are lost.
  std::function<void(const Diagnostic&)> on_diagnostic;
  std::function<void()> on_read;  ///< If set: after each reading that reaches the scene's end.
};

/// Serves the page, and renders on the calling thread's pool. Once `quit` is set, it ends the program. Throws
/// `InputError` if it cannot start.
[[noreturn]] void run(const Request& request, const std::atomic<bool>& quit);

}  // namespace sdl::preview
