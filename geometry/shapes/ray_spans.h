#pragma once

#include "core/packet.h"

namespace sdl {

/// Stretches of rays.
template <int N = packet_size>
struct RaySpans {
  LaneCount<N> count;
  Packet<Vec3, N> origins;
  Packet<Vec3, N> directions;
  Packet<double, N> starts;
  Packet<double, N> ends;
  bool any_will_do = false;     ///< Only whether there is a crossing matters, and not just where.
  bool start_on_shape = false;  ///< As `HitSink::starts_on_shape`.

  SDL_KERNEL Ray operator[](int lane) const { return {origins[lane], directions[lane]}; }
};

SDL_KERNEL inline RaySpans<1> span_of(const Ray& ray, const Interval& range) {
  return {1, packet_of(ray.origin), packet_of(ray.direction), packet_of(range.from), packet_of(range.to)};
}

/// What a search along many rays finds. Only a shape that `finds_locals` sets more than `t`.
struct FirstCrossings {
  Packet<double> t;  ///< The end or beyond for none, or NaN to be left to `for_each_hit`.
  Packet<std::uint64_t> parts;
  Packet<Vec2> locals;
};

/// A shape that is found step by step may search along many rays at once, if `searches_packets()` says so.
/// If it `resumes_anywhere`, what it finds does not depend on where the search starts.
template <class S>
concept SearchesPackets = requires(const S shape, RaySpans<> rays, FirstCrossings found) {
  shape.find_first_crossings(rays, found);
};

}  // namespace sdl
