#include "render/classic/stragglers.h"

#include <bit>

namespace sdl::classic {
namespace {

/// The solid that rays leave, if it makes a difference to what they hit.
const Solid* telling_origin(const RayState& state) {
  return state.from != nullptr && asks_where_rays_start(state.from->shape) ? state.from : nullptr;
}

bool can_merge(const RayState& a, const RayState& b) {
  return a.level == b.level && a.bounces == b.bounces && a.next_band == b.next_band && a.kinds == b.kinds &&
         a.reach == b.reach && a.wavelength == b.wavelength && *a.volumes == *b.volumes &&
         telling_origin(a) == telling_origin(b);
}

/// Tells most states apart. The level is in its highest bits.
std::uint64_t key_of(const RayState& state) {
  const auto rest = reinterpret_cast<std::uintptr_t>(state.volumes->newest()) ^ state.kinds ^
                    std::uint64_t{std::bit_cast<std::uint32_t>(state.wavelength.position)} << 8;
  return static_cast<std::uint64_t>(state.level) << 48 | (rest & 0xffff'ffff'ffff);
}

}  // namespace

Stragglers::Group* Stragglers::group_for(const RayState& state) {
  const std::uint64_t key = key_of(state);
  for (std::uint64_t left = used_; left != 0; left &= left - 1) {
    const int slot = std::countr_zero(left);
    if (keys_[slot] == key && can_merge(groups_[slot].rays.state, state)) return &groups_[slot];
  }
  const int slot = std::countr_one(used_);
  if (slot == capacity) return nullptr;
  used_ |= std::uint64_t{1} << slot;
  keys_[slot] = key;
  Group& group = groups_[slot];
  group.volumes = *state.volumes;
  group.rays.count = 0;
  group.rays.state = state;
  group.rays.state.volumes = &group.volumes;
  group.rays.state.counted_as = RayState::counted;
  group.rays.state.leave_convex_solids = true;
  return &group;
}

template <int N>
void Stragglers::add(const Rays<N>& rays, Rays<packet_size>& group) {
  rays.state.count(rays.count);
  const int first = group.count;
  group.state.from = first == 0 || group.state.from == rays.state.from ? rays.state.from : nullptr;
  group.count = first + rays.count;
  for (int lane = 0; lane < rays.count; ++lane) {
    const int place = first + lane;
    group.origins.set(place, rays.origins[lane]);
    group.directions.set(place, rays.directions[lane]);
    group.times.set(place, rays.times[lane]);
    group.clearances.set(place, rays.clearances[lane]);
    group.left_behind.set(place, rays.state.leave_convex_solids ? rays.left_behind[lane] : nullptr);
    group.weights.set(place, rays.weights[lane]);
    group.shares.set(place, rays.shares[lane]);
    group.targets.set(place, rays.targets[lane]);
    group.keys.set(place, rays.keys[lane]);
  }
}

template void Stragglers::add(const Rays<1>&, Rays<packet_size>&);
template void Stragglers::add(const Rays<packet_size>&, Rays<packet_size>&);

Rays<packet_size>* Stragglers::remove_earliest() {
  if (used_ == 0) return nullptr;
  int earliest = std::countr_zero(used_);
  for (std::uint64_t left = used_; left != 0; left &= left - 1) {
    const int slot = std::countr_zero(left);
    if (keys_[slot] >> 48 < keys_[earliest] >> 48) earliest = slot;
  }
  used_ &= ~(std::uint64_t{1} << earliest);
  return &groups_[earliest].rays;
}

}  // namespace sdl::classic
