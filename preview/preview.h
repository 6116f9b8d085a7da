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
  int port = 0;  ///< 0 for any that is free.

  std::function<void(const std::string&)> on_address;
  /// Gets the errors and warnings of each reading that no slider caused.
  std::function<void(const Diagnostic&)> on_diagnostic;
  std::function<void()> on_read;  ///< If set: after each reading that reaches the scene's end.
};

/// Serves the page, and renders on the calling thread's pool. Once `quit` is set, it ends the program. Throws
/// `InputError` if it cannot start.
[[noreturn]] void run(const Request& request, const std::atomic<bool>& quit);

}  // namespace sdl::preview
