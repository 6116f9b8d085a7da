#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "scene/object.h"

namespace sdl {

/// Decides when the copies of a declared object share its parts, as an `Assembly`.
class Sharing {
 public:
  struct Plan {
    const Assembly* assembly = nullptr;
    std::vector<std::size_t> others;  ///< The children that each copy still places for itself.
  };

  /// Makes an assembly of an object that has nothing but children. It may give null.
  using Assemble = std::function<const Assembly*(const Object&)>;

  /// To be asked each time that an object is placed. Null if all its children are to be placed as usual.
  const Plan* plan_for(const Object& object, const Assemble& assemble);

 private:
  struct Seen {
    std::weak_ptr<const Object::List> children;  ///< Keeps their address from being used again.
    std::optional<Plan> plan;
  };

  std::unordered_map<const Object::List*, Seen> seen_;
  std::size_t copied_shapes_ = 0;
};

}  // namespace sdl
