#include "geometry/packet_csg.h"

#include "geometry/all_shapes.h"
#include "geometry/bvh/traverse.h"
#include "geometry/lane_sink.h"

namespace sdl {
namespace {

/// The inside tests of csg.cpp, for many points. Each test only raises flags, and may skip raised ones.
class PointTester {
 public:
  PointTester(const Packet<Vec3>& points, int count) : points_(points), count_(count) {}

  /// Returns true once all the flags are raised.
  bool flag_settled(const Combination& csg, const Solid* except, Packet<int>& flags) {
    const bool settling_answer = csg.kind != Combination::Kind::Intersection;
    const auto settle_all = [&](std::span<const Solid* const> children) {
      return std::any_of(children.begin(), children.end(), [&](const Solid* child) {
        if (child == except) return false;
        flag_where(*child, settling_answer, flags);
        return count_lanes(count_, [&](int lane) { return flags[lane] == 0; }) == 0;
      });
    };
    const auto children_near = [&](const BvhNode& node) {
      if (!around_) around_ = box_around(points_, count_);
      const Vec3 centre = csg.tree.bounds.centre();
      return children_meeting(node, around_->min - centre, around_->max - centre);
    };
    return settle_all(csg.listed) ||
           any_leaf_where(csg.tree, children_near, [&](std::uint32_t first, std::uint32_t count) {
             return settle_all(csg.in_tree.subspan(first, count));
           });
  }

 private:
  /// Flags the points for which `contains` gives `answer`.
  [[gnu::noinline]] void flag_where(const Solid& solid, bool answer, Packet<int>& flags) {
    const Combination* const csg = solid.combination;
    if (csg == nullptr)
      return solid.shape.visit([&](const auto& shape) { flag_in_shape(shape, solid, answer, flags); });
    if (csg->kind == Combination::Kind::Bounded) return flag_where(*csg->listed.front(), answer, flags);

    Packet<int> outside;
    compute(outside, count_,
            [&, box = csg->inside](int lane) { return box.contains(points_[lane]) ? 0 : 1; });
    Packet<int> settled;
    compute(settled, count_, [&](int lane) { return flags[lane] | outside[lane]; });
    flag_settled(*csg, nullptr, settled);
    const int unsettled_is_in = csg->kind == Combination::Kind::Intersection ? 1 : 0;
    compute(flags, count_, [&, flip = answer ? 0 : 1](int lane) {
      return flags[lane] | (((settled[lane] ^ unsettled_is_in) & ~outside[lane]) ^ flip);
    });
  }

  template <class S>
  [[gnu::noinline, gnu::flatten]] void flag_in_shape(const S& shape, const Solid& solid, bool answer,
                                                     Packet<int>& flags) const {
    if constexpr (CrossesPackets<S>) {
      const auto flag = [&, own = shape, flip = answer != solid.inverted ? 0 : 1](auto in_own_space) {
        compute(flags, count_, [&, &points = points_](int lane) {
          return flags[lane] | ((own.contains(in_own_space(points[lane])) ? 1 : 0) ^ flip);
        });
      };
      if (solid.object_from_world == nullptr) return flag([](const Vec3& point) { return point; });
      flag([transform = *solid.object_from_world](const Vec3& point) { return transform.point(point); });
    } else {
      for (int lane = 0; lane < count_; ++lane) {
        if (flags[lane] == 0 && shape_contains(solid, points_[lane], 0) == answer) flags.set(lane, 1);
      }
    }
  }

  const Packet<Vec3>& points_;
  const int count_;
  std::optional<Box3> around_;
};

}  // namespace

bool find_cut_hits(const Packet<Hit>& hits, const Packet<Vec3>& points, int count, Packet<int>& cut) {
  const Solid& solid = *hits.solids[0];
  for (const Solid* parent = solid.parent; parent != nullptr; parent = parent->parent) {
    if (parent->combination->kind == Combination::Kind::Bounded) return false;
  }
  Packet<Vec3> inner;
  Packet<Vec3> outer;
  world_surfaces(hits, points, count, outer, inner);
  for_each_lane(count, [&, own = solid](int lane) {
    const Vec3 step = flush_distance(own, points[lane], hits.t[lane]) * outer[lane];
    inner.set(lane, points[lane] - step);
    outer.set(lane, points[lane] + step);
  });
  PointTester within(inner, count);
  PointTester beyond(outer, count);
  fill(cut, count, 0);
  for (const Solid* child = &solid; child->parent != nullptr; child = child->parent) {
    const Combination& csg = *child->parent->combination;
    if (csg.kind == Combination::Kind::Union) continue;
    if (csg.kind == Combination::Kind::Merge || !makes_sheets(solid)) {
      if ((csg.kind == Combination::Kind::Merge ? beyond : within).flag_settled(csg, child, cut)) break;
      continue;
    }
    Packet<int> cut_within;
    compute(cut_within, count, [&](int lane) { return cut[lane]; });
    within.flag_settled(csg, child, cut_within);
    if (count_lanes(count, [&](int lane) { return cut_within[lane] != cut[lane]; }) == 0) continue;
    Packet<int> cut_beyond;
    compute(cut_beyond, count, [&](int lane) { return cut[lane] | (cut_within[lane] ^ 1); });
    beyond.flag_settled(csg, child, cut_beyond);
    compute(cut, count, [&](int lane) { return cut_within[lane] & cut_beyond[lane]; });
    if (count_lanes(count, [&](int lane) { return cut[lane] == 0; }) == 0) break;
  }
  return true;
}

}  // namespace sdl
