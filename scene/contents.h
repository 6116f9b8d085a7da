#pragma once

#include <vector>

#include "scene/placement.h"

namespace sdl {

/// A scene while it is read.
struct SceneContents {
  std::optional<Camera> camera;
  Background background;
  SkySphere sky;
  std::vector<Fog> fogs;
  std::vector<Rainbow> rainbows;
  std::vector<Media> media;
  Placed placed;
  std::size_t unplaced_shapes = 0;
  std::uint32_t object_count = 0;  ///< At the top level, without the lights that have no shape.

  /// Moving objects wait for the camera, whose shutter decides their bounds.
  struct Waiting {
    Object object;
    const Texture* default_texture;
    std::uint32_t number;
  };
  std::vector<Waiting> moving;

  void add(Arena& arena, const Object& object, const Texture* default_texture);
};

}  // namespace sdl
