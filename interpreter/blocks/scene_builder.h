#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>

#include "core/color.h"
#include "interpreter/diagnostics/location.h"
#include "interpreter/syntax/keywords.h"

namespace sdl {

class Arena;
struct Texture;

/// What block readers share while one scene is read.
struct SceneBuilder {
  Arena* arena = nullptr;  ///< Null for the scene's.
  int block_depth = 0;
  Keyword innermost_block = Keyword::none;
  /// Set when the next block's `{` has been passed to see what follows it: the place of its keyword.
  std::optional<Location> opened_block;
  /// Whether a number in the innermost object's geometry was not finite. Empty outside objects.
  std::optional<bool> object_is_spoilt;
  /// Changed by `#default`; null until then.
  const Texture* default_texture = nullptr;
  /// The scene is a `.sdl` file, whose default camera follows the picture's shape.
  bool modern_defaults = false;
  /// A white pigment, no ambient light, and such a camera. It follows `#version` until the first `#default`.
  bool has_defaults_of_3_8 = false;
  bool defaults_are_chosen = false;
  Vec2 picture_size{800, 600};

  /// State that only one family of readers knows, such as decoded images or loaded fonts; made on first use.
  template <class T>
  T& shared() {
    static char key = 0;  // Unlike a `type_index`, its address is quick to hash.
    std::shared_ptr<void>& slot = shared_[&key];
    if (!slot) slot = std::make_shared<T>();
    return *static_cast<T*>(slot.get());
  }

 private:
  std::unordered_map<const void*, std::shared_ptr<void>> shared_;
};

/// Chooses `Reader::arena` for as long as it lives.
class ArenaChoice {
 public:
  ArenaChoice(SceneBuilder& builder, Arena& arena)
      : builder_(builder), outer_(std::exchange(builder.arena, &arena)) {}
  ~ArenaChoice() { builder_.arena = outer_; }
  ArenaChoice(const ArenaChoice&) = delete;
  ArenaChoice& operator=(const ArenaChoice&) = delete;

 private:
  SceneBuilder& builder_;
  Arena* outer_;
};

}  // namespace sdl
