#pragma once

#include <memory>

#include "core/memory/arena.h"
#include "scene/light_files.h"
#include "scene/settings.h"

namespace sdl {

struct SceneContents;
struct SceneView;

struct SceneCounts {
  std::size_t shapes = 0;
  std::size_t lights = 0;
};

/// Owns everything in a scene. It never moves, since its data points into it. Readers fill `contents`; after
/// `finish`, renderers read `view`.
struct Scene {
  Scene();
  ~Scene();
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  void finish();
  SceneCounts counts() const { return counts_; }

  Arena arena;
  GlobalSettings settings;
  LightFiles light_files;
  std::unique_ptr<SceneContents> contents;
  const SceneView* view = nullptr;

 private:
  SceneCounts counts_;
};

}  // namespace sdl
