#pragma once

#include "geometry/casting/aggregate.h"
#include "geometry/casting/box_sweep.h"

namespace sdl {

/// The pyramid of all segments from a point to a parallelogram, such as an area light.
struct Shaft {
  Vec3 apex;
  Vec3 centre;       ///< Of the base.
  Vec3 first_reach;  ///< Half the base's sides.
  Vec3 second_reach;

  SDL_KERNEL BoxSweep sweep() const {
    return BoxSweep::between({apex, apex}, Box3::around(centre, abs(first_reach) + abs(second_reach)));
  }

  /// Corners 0 to 3 go round the base.
  SDL_KERNEL Vec3 corner(int index) const {
    return centre + (index == 1 || index == 2 ? first_reach : -first_reach) +
           (index >= 2 ? second_reach : -second_reach);
  }
};

/// The few solids that rays within a shaft can hit. Finding them once is far cheaper than taking each of an
/// area light's rays through the tree, and most often there are none.
class ShaftSolids {
 public:
  /// `behind_apex`, if any, is a solid that the caller knows the rays to leave for good.
  SDL_KERNEL ShaftSolids(const Aggregate& all, const Shaft& shaft, RayKinds kinds, const Solid* behind_apex);

  /// False if there were too many to list.
  SDL_KERNEL bool complete() const { return count_ <= capacity; }
  SDL_KERNEL std::span<const Solid* const> solids() const { return {solids_, count_}; }

 private:
  static constexpr std::size_t capacity = 8;

  const Solid* solids_[capacity];
  std::size_t count_ = 0;
};

}  // namespace sdl
