#pragma once

#include <cstdint>
#include <string>

namespace sdl {

/// Passes between the stages of the front end. `TapeReader` turns it into a `SceneError`.
struct SyntaxError {
  std::uint32_t offset;
  std::string message;
};

}  // namespace sdl
