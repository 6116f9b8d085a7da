#include "geometry/solids/csg.h"

#include "geometry/all_shapes.h"
#include "geometry/bvh/traverse.h"
#include "geometry/casting/lane_sink.h"

namespace sdl {
namespace {

using Kind = Combination::Kind;

/// Inside tests. Each only raises flags, and may skip raised ones.
template <int N>
class PointTester {
 public:
  SDL_KERNEL PointTester(const Packet<Vec3, N>& points, LaneCount<N> count, double time)
      : points_(points), count_(count), time_(time) {}

  /// Flags the points that some child settles. Once all the flags are raised, returns the last child to do
  /// so.
  SDL_KERNEL const Solid* flag_settled(const Combination& csg, const Solid* except, Packet<int, N>& flags) {
    const bool settling_answer = csg.kind != Kind::Intersection;
    const Solid* last = nullptr;
    const auto settle_all = [&](std::span<const Solid* const> children) {
      for (const Solid* child : children) {
        if (child == except) continue;
        flag_where(*child, settling_answer, flags);
        if (!all_raised(flags)) continue;
        last = child;
        return true;
      }
      return false;
    };
    if (settle_all(csg.listed) || csg.in_tree.empty()) return last;
    if (N == 1 || around_.empty()) around_ = box_around(points_, count_);
    const Vec3 centre = csg.tree.bounds.centre();
    const Vec3f low(around_.min - centre);
    const Vec3f high(around_.max - centre);
    any_leaf_where(
        csg.tree, [&](const BvhNode& node) { return children_meeting(node, low, high); },
        [&](std::uint32_t first, std::uint32_t count) {
          return settle_all(csg.in_tree.subspan(first, count));
        });
    return last;
  }

  /// Flags the points for which `contains` gives `answer`.
  SDL_KERNEL void flag_where(const Solid& solid, bool answer, Packet<int, N>& flags) {
    if (solid.combination != nullptr) return flag_in_csg(solid, answer, flags);
    if constexpr (N == 1) {
      flag_each<shape_contains>(solid, answer, flags);
    } else {
      flag_in_any_shape(solid, answer, flags);
    }
  }

  SDL_KERNEL bool all_raised(const Packet<int, N>& flags) const {
    return count_lanes(count_, [&](int lane) { return flags[lane] == 0; }) == 0;
  }

 private:
  /// Packets take much stack, so CSG that nests deeper goes a point at a time.
  static constexpr int deepest_packet = 16;

  SDL_KERNEL [[gnu::noinline, gnu::flatten]] void flag_in_csg(const Solid& solid, bool answer,
                                                              Packet<int, N>& flags) {
    const Combination& csg = *solid.combination;
    if (N > 1 && depth_ == deepest_packet) return flag_each<contains>(solid, answer, flags);
    if (csg.kind == Kind::Bounded) return flag_where(*csg.listed.front(), answer, flags);

    Packet<int, N> outside;
    compute(outside, count_, [&, box = csg.inside](int lane) { return box.contains(points_[lane]) ? 0 : 1; });
    Packet<int, N> settled;
    compute(settled, count_, [&](int lane) { return flags[lane] | outside[lane]; });
    ++depth_;
    if (!all_raised(settled)) flag_settled(csg, nullptr, settled);
    --depth_;
    const int unsettled_is_in = csg.kind == Kind::Intersection ? 1 : 0;
    compute(flags, count_, [&, flip = answer ? 0 : 1](int lane) {
      return flags[lane] | (((settled[lane] ^ unsettled_is_in) & ~outside[lane]) ^ flip);
    });
  }

  [[gnu::noinline]] void flag_in_any_shape(const Solid& solid, bool answer, Packet<int, N>& flags) const {
    solid.shape.visit([&]<class S>(const S& shape) {
      if constexpr (HasLaneFormulas<S>) {
        flag_in_shape(shape, solid, answer, flags);
      } else {
        flag_each<shape_contains>(solid, answer, flags);
      }
    });
  }

  template <class S>
  [[gnu::noinline, gnu::flatten]] void flag_in_shape(const S& shape, const Solid& solid, bool answer,
                                                     Packet<int, N>& flags) const {
    const auto flag = [&, own = shape, flip = answer != solid.inverted ? 0 : 1](auto in_own_space) {
      compute(flags, count_, [&, &points = points_](int lane) {
        return flags[lane] | ((own.contains(in_own_space(points[lane])) ? 1 : 0) ^ flip);
      });
    };
    if (solid.object_from_world == nullptr) return flag([](const Vec3& point) { return point; });
    flag([transform = *solid.object_from_world](const Vec3& point) { return transform.point(point); });
  }

  template <bool (*holds)(const Solid&, const Vec3&, double)>
  SDL_KERNEL void flag_each(const Solid& solid, bool answer, Packet<int, N>& flags) const {
    for (int lane = 0; lane < count_; ++lane) {
      if (flags[lane] == 0 && holds(solid, points_[lane], time_) == answer) flags.set(lane, 1);
    }
  }

  const Packet<Vec3, N>& points_;
  const LaneCount<N> count_;
  const double time_;
  Box3 around_;
  int depth_ = 0;
};

/// Flags the hits on one solid that an intersection or a merge cuts away. Once all are, returns the solid
/// that cut the last.
template <int N>
SDL_KERNEL const Solid* flag_cut_hits(const Packet<Hit, N>& hits, const Packet<Vec3, N>& points,
                                      Count<N> count, double time, Packet<int, N>& cut) {
  const Solid& solid = *hits.solids[0];
  Packet<Vec3, N> inner;
  Packet<Vec3, N> outer;
  if (!solid.is_apart) {
    world_surfaces(hits, points, count, time, outer, inner);
    for_each_lane(count, [&, own = Solid{.size = solid.size}](int lane) {
      const Vec3 step = flush_distance(own, points[lane], hits.t[lane]) * outer[lane];
      inner.set(lane, points[lane] - step);
      outer.set(lane, points[lane] + step);
    });
  }
  PointTester<N> within(solid.is_apart ? points : inner, count, time);
  PointTester<N> beyond(solid.is_apart ? points : outer, count, time);
  fill(cut, count, 0);
  for (const Solid* child = &solid; child->parent != nullptr; child = child->parent) {
    const Combination& csg = *child->parent->combination;
    if (csg.kind == Kind::Union || csg.kind == Kind::Bounded) continue;
    Packet<int, N> cut_here;
    compute(cut_here, count, [&](int lane) { return cut[lane]; });
    const Solid* const cutter =
        (csg.kind == Kind::Merge ? beyond : within).flag_settled(csg, child, cut_here);
    if (count_lanes(count, [&](int lane) { return cut_here[lane] != cut[lane]; }) == 0) continue;
    if (csg.kind == Kind::Intersection && makes_sheets(solid) && !solid.is_apart) {
      // A hit stays if either side of it does. Most often, what cut one side cuts the other too.
      Packet<int, N> cut_beyond;
      compute(cut_beyond, count, [&](int lane) { return cut[lane] | (cut_here[lane] ^ 1); });
      if (cutter != nullptr) beyond.flag_where(*cutter, false, cut_beyond);
      if (!beyond.all_raised(cut_beyond)) beyond.flag_settled(csg, child, cut_beyond);
      compute(cut_here, count, [&](int lane) { return cut_here[lane] & cut_beyond[lane]; });
    }
    compute(cut, count, [&](int lane) { return cut_here[lane]; });
    if (within.all_raised(cut)) return cutter;
  }
  return nullptr;
}

SDL_KERNEL double next_uncut_crossing(const Solid& solid, const Ray& ray, double from) {
  Solid uncut = solid;
  uncut.parent = nullptr;
  HitSink sink(ray, {from, infinity});
  intersect(uncut, sink);
  return sink.hit().t;
}

/// Safely within the stretch of the ray in a convex solid, which holds the point at `t`. It may be empty.
SDL_KERNEL [[gnu::noinline]] Interval stretch_within(const Solid& solid, const Ray& ray, double from,
                                                     double t) {
  const double first = next_uncut_crossing(solid, ray, from);
  const Interval stretch =
      first > t ? Interval{from, first} : Interval{first, next_uncut_crossing(solid, ray, t)};
  if (stretch.to == infinity) return {infinity, -infinity};
  const double margin = 1e-6 * stretch.to;
  return {stretch.from + margin, stretch.to - margin};
}

/// Whether the ray starts in or crosses a solid that is in no tree.
SDL_KERNEL [[gnu::noinline]] bool meets(const Solid& solid, const Ray& ray) {
  if (solid.combination == nullptr)
    return next_uncut_crossing(solid, ray, 0) < infinity || shape_contains(solid, ray.origin, ray.time);
  // A bound may be generous, so a compound one is taken as its box.
  return !solid.combination->inside.clip(ray, {0, infinity}).empty();
}

}  // namespace

SDL_KERNEL [[gnu::noinline]] bool contains(const Solid& solid, const Vec3& point, double time) {
  Packet<int, 1> inside = packet_of(0);
  PointTester<1>(packet_of(point), 1, time).flag_where(solid, true, inside);
  return inside[0] != 0;
}

[[gnu::flatten]] void find_cut_hits(const Packet<Hit>& hits, const Packet<Vec3>& points,
                                    const RayPacket& rays, const LaneList& lanes, Packet<int>& cut) {
  const int count = lanes.size();
  flag_cut_hits(hits, points, count, 0, cut);
  for (const Solid* parent = hits.solids[0]->parent; parent != nullptr; parent = parent->parent) {
    if (parent->combination->kind != Kind::Bounded) continue;
    for (const Solid* bound : parent->combination->listed.subspan(1)) {
      // A ray that gets into a closed shape has met it.
      Packet<int> settled = cut;
      if (bound->convex) PointTester<packet_size>(points, count, 0).flag_where(*bound, true, settled);
      for (const int i : LaneList::where(count, [&](int i) { return settled[i] == 0; }))
        cut.set(i, meets(*bound, rays[lanes[i]]) ? 0 : 1);
    }
  }
}

SDL_KERNEL void HitSink::note_buried(const Solid* merge, const Interval& stretch) {
  if (stretch.empty()) return;
  const bool joins = merge == buried_in_ && stretch.from < buried_.to && buried_.from < stretch.to;
  buried_ =
      joins ? Interval{std::min(buried_.from, stretch.from), std::max(buried_.to, stretch.to)} : stretch;
  buried_in_ = merge;
}

SDL_KERNEL [[gnu::flatten]] bool HitSink::survives(const Hit& hit) {
  if (hit.solid->parent == buried_in_ && hit.t > buried_.from && hit.t < buried_.to) return false;
  bool may_be_cut = false;
  for (const Solid* parent = hit.solid->parent; parent != nullptr; parent = parent->parent) {
    const Combination& csg = *parent->combination;
    may_be_cut = may_be_cut || csg.kind == Kind::Merge || csg.kind == Kind::Intersection;
    if (csg.kind != Kind::Bounded) continue;
    for (const Solid* bound : csg.listed.subspan(1)) {
      if (!meets(*bound, world_ray_)) return false;
    }
  }
  if (!may_be_cut) return true;
  Packet<int, 1> cut;
  const Solid* const cutter =
      flag_cut_hits(packet_of(hit), packet_of(world_ray_.at(hit.t)), 1, world_ray_.time, cut);
  if (cutter != nullptr && cutter->parent == hit.solid->parent && cutter->convex && !cutter->inverted &&
      cutter->parent->combination->is_crowded_merge()) {
    note_buried(cutter->parent, stretch_within(*cutter, world_ray_, range_.from, hit.t));
  }
  return cut[0] == 0;
}

}  // namespace sdl
