#pragma once

#include <memory>
#include <optional>
#include <typeindex>
#include <unordered_map>

#include "core/color.h"
#include "interpreter/diagnostics/location.h"
#include "interpreter/syntax/keywords.h"

namespace sdl {

struct Texture;

/// What block readers share while one scene is read.
struct SceneBuilder {
  int block_depth = 0;
  Keyword innermost_block = Keyword::none;
  /// Set when the next block's `{` has been passed to see what follows it: the place of its keyword.
  std::optional<Location> opened_block;
  /// Changed by `#default`; null until then.
  const Texture* default_texture = nullptr;
  /// The scene is a `.sdl` file, whose default camera follows the picture's shape.
  bool modern_defaults = false;
  Vec2 picture_size{800, 600};

  /// State that only one family of readers knows, such as decoded images or loaded fonts; made on first use.
  template <class T>
  T& shared() {
    std::shared_ptr<void>& slot = shared_[typeid(T)];
    if (!slot) slot = std::make_shared<T>();
    return *static_cast<T*>(slot.get());
  }

 private:
  std::unordered_map<std::type_index, std::shared_ptr<void>> shared_;
};

}  // namespace sdl
