#pragma once

#include "render/classic/rays.h"

namespace sdl::classic {

/// Mirrors and glass split packets into ever smaller ones. Here those in the same state are put together
/// again.
class Stragglers {
 public:
  /// False if the rays should go on at once. It may call `trace(rays)` with others, to make room.
  template <int N, class Trace>
  bool take(const Rays<N>& rays, Trace& trace) {
    Group* const group = rays.count < enough && !rays.state.joined ? group_for(rays.state) : nullptr;
    if (group == nullptr) return false;
    if (group->rays.count + rays.count > packet_size) {
      trace(group->rays);
      group->rays.count = 0;
    }
    add(rays, group->rays);
    return true;
  }

  /// Calls `trace(rays)` with those of the lowest level, whose own may then join the others. False if none
  /// wait.
  template <class Trace>
  bool release_earliest(Trace& trace) {
    Rays<packet_size>* const rays = remove_earliest();
    if (rays == nullptr) return false;
    if (rays->count >= fewest_lanes) return trace(*rays), true;
    for (int lane = 0; lane < rays->count; ++lane) {
      Rays<1> ray;
      ray.state = rays->state;
      ray.gather(*rays, Lanes<1>::only(lane));
      trace(ray);
    }
    return true;
  }

 private:
  static constexpr int enough = 48;
  static constexpr int capacity = 48;

  struct Group {
    Rays<packet_size> rays;
    Volumes volumes;
  };

  /// Null if there is no room for another.
  Group* group_for(const RayState& state);
  template <int N>
  static void add(const Rays<N>& rays, Rays<packet_size>& group);
  /// It lasts until the next `take`.
  Rays<packet_size>* remove_earliest();

  std::uint64_t used_ = 0;  ///< A bit for each group.
  std::uint64_t keys_[capacity];
  Group groups_[capacity];
};

}  // namespace sdl::classic
