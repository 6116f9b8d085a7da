#include "geometry/ray_packet.h"

#include "geometry/all_shapes.h"

namespace sdl {
namespace {

/// Stands in for a `HitSink`, and is small enough to live in registers.
struct LaneSink {
  Interval range;
  std::uint32_t part = 0;

  bool offer(double t, std::uint32_t offered_part = 0) {
    const bool in_range = (t > range.from) & (t < range.to);
    range.to = in_range ? t : range.to;
    part = in_range ? offered_part : part;
    return in_range;
  }
};

template <class S>
concept CrossesPackets = requires(const S shape, Ray ray, LaneSink sink) {
  shape.for_each_hit(ray, sink);
};

/// Each ray's first crossing of one shape, or infinity.
struct FirstCrossings {
  Packet<double> t;
  Packet<std::uint32_t> parts;
};

template <CrossesPackets S>
[[gnu::noinline, gnu::flatten]] void cross_lanes(const S shape, const Transform* object_from_world,
                                                 const RayPacket rays, const Packet<double>& starts,
                                                 const Packet<double>& ends, FirstCrossings& found) {
  const auto cross_with = [&](auto in_own_space) {
    for_each_lane(rays.count, [&](int lane) {
      const double end = ends[lane] * (1 + HitSink::tie);
      LaneSink sink{{starts[lane], end}};
      shape.for_each_hit(in_own_space(rays[lane]), sink);
      found.t.set(lane, sink.range.to < end ? sink.range.to : infinity);
      found.parts.set(lane, sink.part);
    });
  };
  if (object_from_world == nullptr) return cross_with([](const Ray& ray) { return ray; });
  cross_with([transform = *object_from_world](const Ray& ray) { return transform.ray(ray); });
}

class PacketCaster {
 public:
  PacketCaster(const RayPacket& rays, Query query, Packet<Hit>& hits, const std::atomic<bool>& stop)
      : rays_(rays), query_(query), hits_(hits), stop_(stop) {}

  /// No ray can meet the solid before `earliest`.
  [[gnu::flatten]] void cast_at(const Solid& solid, double earliest) {
    Packet<double> starts;
    if (&solid == rays_.from && rays_.outward != nullptr) {
      compute(starts, rays_.count, [rays = rays_](int lane) {
        const double clearance = rays.clearances[lane];
        return dot((*rays.outward)[lane], rays.directions[lane]) > 0 ? infinity : clearance;
      });
    } else {
      compute(starts, rays_.count, [&, rays = rays_](int lane) {
        const double clearance = rays.clearances[lane];
        return hits_.t[lane] < earliest ? infinity : clearance;
      });
    }
    if (count_lanes(rays_.count, [&](int lane) { return starts[lane] < hits_.t[lane]; }) == 0) return;
    solid.shape.visit([&]<class S>(const S& shape) {
      if constexpr (CrossesPackets<S>) {
        FirstCrossings found;
        do {
          cross_lanes(shape, solid.object_from_world, rays_, starts, hits_.t, found);
        } while (take(solid, found, starts));
      } else {
        cast_singly(solid, starts);
      }
    });
  }

  void cast_through_tree(const Shortlist& solids) {
    for (int lane = 0; lane < rays_.count && !stop_.load(std::memory_order_relaxed); ++lane) {
      if (!(rays_.clearances[lane] < hits_.t[lane])) continue;
      const Ray ray = rays_[lane];
      HitSink sink(ray, {rays_.clearances[lane], hits_.t[lane]}, query_, rays_.from);
      const bool leaves = rays_.outward != nullptr && dot((*rays_.outward)[lane], ray.direction) > 0;
      solids.intersect(sink, leaves ? rays_.from : nullptr);
      keep(lane, sink);
    }
  }

 private:
  /// True if CSG has cut a crossing away, so that its lane must go on from there.
  [[gnu::noinline, gnu::flatten]] bool take(const Solid& solid, FirstCrossings& found,
                                            Packet<double>& starts) {
    const int count = rays_.count;
    const auto crosses = [&](int lane) { return found.t[lane] < infinity; };
    if (count_lanes(count, crosses) == 0) return false;
    const auto ties = [&](int lane) {
      return crosses(lane) & (found.t[lane] >= hits_.t[lane] * (1 - HitSink::tie));
    };
    if (solid.parent == nullptr && count_lanes(count, ties) == 0) {
      take_all(solid, found);
      return false;
    }
    bool goes_on = false;
    fill(starts, count, infinity);
    for (const int lane : LaneList::where(count, crosses)) {
      const Ray ray = rays_[lane];
      HitSink sink(ray, {0, end_for(solid, lane)});
      sink.begin(&solid, solid.parent != nullptr, solid.opaque);
      if (sink.offer(found.t[lane], found.parts[lane])) {
        keep(lane, sink);
      } else {
        starts.set(lane, found.t[lane]);
        goes_on = true;
      }
    }
    return goes_on;
  }

  void take_all(const Solid& solid, const FirstCrossings& found) {
    for_each_lane(rays_.count,
                  [&found, &hits = hits_, met = &solid, ends = query_ == Query::AnyOpaque](int lane) {
                    const double t = found.t[lane];
                    const std::uint32_t part = found.parts[lane];
                    const Hit old = hits[lane];
                    hits.t.set(lane, t < infinity ? (ends ? -infinity : t) : old.t);
                    hits.solids.set(lane, t < infinity ? met : old.solid);
                    hits.parts.set(lane, t < infinity ? part : old.part);
                  });
  }

  [[gnu::noinline]] void cast_singly(const Solid& solid, const Packet<double>& starts) {
    for (int lane = 0; lane < rays_.count && !stop_.load(std::memory_order_relaxed); ++lane) {
      if (!(starts[lane] < hits_.t[lane])) continue;
      const Ray ray = rays_[lane];
      HitSink sink(ray, {starts[lane], end_for(solid, lane)}, query_, rays_.from);
      intersect(solid, sink);
      keep(lane, sink);
    }
  }

  double end_for(const Solid& solid, int lane) const {
    const Solid* const rival = hits_.solids[lane];
    if (rival == nullptr) return hits_.t[lane];
    return hits_.t[lane] * (wins_tie(solid, *rival) ? 1 + HitSink::tie : 1 - HitSink::tie);
  }

  void keep(int lane, const HitSink& sink) {
    if (!sink.hit()) return;
    hits_.set(lane, sink.hit());
    if (query_ == Query::AnyOpaque) hits_.t.set(lane, -infinity);
  }

  const RayPacket rays_;
  const Query query_;
  Packet<Hit>& hits_;
  const std::atomic<bool>& stop_;
};

template <ShapeType S>
[[gnu::noinline, gnu::flatten]] void find_plain_normals(const S shape, const Packet<Hit>& hits,
                                                        const Packet<Vec3>& points, int count,
                                                        Packet<Vec3>& normals) {
  const Solid& solid = *hits.solids[0];
  const auto normal_at = [&](const Vec3& point, int lane) {
    return shape.surface_at(point, {.part = hits.parts[lane]}).normal;
  };
  if (solid.object_from_world == nullptr) {
    compute(normals, count, [&](int lane) { return normal_at(points[lane], lane); });
  } else {
    compute(normals, count, [&, transform = *solid.object_from_world](int lane) {
      return transform.normal_back(normal_at(transform.point(points[lane]), lane));
    });
  }
}

}  // namespace

void intersect(const Shortlist& solids, const RayPacket& rays, Query query, Packet<Hit>& hits,
               const std::atomic<bool>& stop) {
  PacketCaster caster(rays, query, hits, stop);
  if (!solids.complete()) return caster.cast_through_tree(solids);
  for (const Shortlist::Entry& entry : solids.entries())
    caster.cast_at(*entry.solid, query == Query::Nearest ? entry.earliest : 0);
}

[[gnu::flatten]] bool world_surfaces(const Packet<Hit>& hits, const Packet<Vec3>& points, int count,
                                     Packet<Vec3>& normals, Packet<Vec3>& smooth_normals) {
  const Solid& solid = *hits.solids[0];
  bool is_plain = false;
  solid.shape.visit([&]<class S>(const S& shape) {
    is_plain = CrossesPackets<S>;
    if constexpr (CrossesPackets<S>) find_plain_normals(shape, hits, points, count, normals);
  });
  if (is_plain) {
    compute(normals, count, [&, sign = solid.inverted ? -1.0 : 1.0](int lane) {
      return unit_or(sign * normals[lane], {0, 1, 0});
    });
    return false;
  }
  for (int lane = 0; lane < count; ++lane) {
    const Surface surface = world_surface(hits[lane], points[lane], 0);
    normals.set(lane, surface.normal);
    smooth_normals.set(lane, surface.smooth_normal);
  }
  return true;
}

}  // namespace sdl
