#include "geometry/casting/packet_caster.h"

#include <utility>

#include "geometry/all_shapes.h"
#include "geometry/bvh/ray_stream.h"
#include "geometry/bvh/traverse.h"
#include "geometry/casting/lane_sink.h"
#include "geometry/shapes/ray_spans.h"
#include "geometry/solids/csg.h"

namespace sdl {
namespace {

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

template <SearchesPackets S>
bool is_searched_in_lanes(const S& shape, const Solid& solid) {
  if constexpr (requires { shape.searches_packets_in_csg(); }) {
    if (solid.parent != nullptr) return shape.searches_packets_in_csg();
  }
  return shape.searches_packets();
}

}  // namespace

[[gnu::flatten]] void PacketCaster::cast_at(const Solid& solid) {
  if (const int lanes = find_starts(solid); lanes > 0) cross(solid, lanes);
}

[[gnu::flatten]] int PacketCaster::cast_at(const Solid& solid, const Box3& box) {
  const RayPacket rays = rays_;
  if (find_starts(solid) == 0) return 0;
  if (!std::exchange(has_slopes_, true))
    compute(slopes_, rays.count, [&](int lane) { return 1.0 / rays.directions[lane]; });
  const int met = count_lanes(rays.count, [&, box, &ends = hits_.t](int lane) {
    const double start = starts_[lane];
    const Interval inside =
        box.clip(rays.origins[lane], slopes_[lane], {start, ends[lane] * (1 + HitSink::tie)});
    starts_.set(lane, inside.empty() ? infinity : start);
    return starts_[lane] < infinity;
  });
  if (met > 0) cross(solid, met);
  return met;
}

void PacketCaster::cast_singly(const Aggregate& all, RayKinds kinds) {
  for (int lane = 0; lane < rays_.count && !stop_.load(std::memory_order_relaxed); ++lane) {
    if (!(rays_.clearances[lane] < hits_.t[lane])) continue;
    const Ray ray = rays_[lane];
    HitSink sink(ray, {rays_.clearances[lane], hits_.t[lane]}, query_, rays_.from);
    if (hits_.solids[lane] != nullptr) sink.resume_from(hits_[lane]);
    all.intersect(sink, kinds, left_behind(lane));
    keep(lane, sink);
  }
}

bool PacketCaster::cast_as_stream(const Aggregate::Tree& tree, RayKinds kinds) {
  if (tree.bvh.nodes == nullptr) {
    if (const Solid& solid = *tree.solids[0]; (solid.hidden_from & kinds) == 0)
      cast_at(solid, tree.bvh.bounds);
    return true;
  }
  bool is_done = true;
  const auto is_crossed = [&](const Solid& solid) {
    is_done = is_done && !(solid.parent != nullptr && solid.parent->combination->is_crowded_merge());
    return is_done && (solid.hidden_from & kinds) == 0;
  };
  const auto leaf = [&](std::uint32_t index, std::uint32_t, const LaneList& lanes) {
    if (is_crossed(*tree.solids[index])) cast_lanes_at(*tree.solids[index], lanes);
  };
  const auto alone = [&](const RayStream::LoneLeaves& lone) {
    LaneList lanes = lone.lanes;
    Packet<const Solid*> solids;
    for (const int lane : lanes) {
      solids.set(lane, tree.solids[lone.leaves[lane].index()]);
      __builtin_prefetch(solids[lane]);
    }
    lanes.keep_if([&](int lane) { return (solids[lane] != left_behind(lane)) & is_crossed(*solids[lane]); });
    cross_each(solids, lanes);
  };
  RayStream(tree.bvh, rays_.origins, rays_.directions, rays_.clearances, hits_.t, rays_.count)
      .with_items(tree.solids, sizeof(void*))
      .for_each_leaf(leaf, alone);
  return is_done;
}

/// Spheres, which scenes have by the million, go in lanes even where each ray has another.
[[gnu::noinline, gnu::flatten]] void PacketCaster::cross_each(const Packet<const Solid*>& solids,
                                                              const LaneList& lanes) {
  LaneList at_spheres, at_others;
  for (const int lane : lanes) {
    const Solid& solid = *solids[lane];
    const bool is_plain = (solid.shape.as<Sphere>() != nullptr) & (solid.object_from_world == nullptr) &
                          (solid.parent == nullptr);
    at_spheres.add_if(is_plain, lane);
    at_others.add_if(!is_plain, lane);
  }
  for (const int lane : at_others) cross_lane(*solids[lane], lane, rays_.clearances[lane]);
  if (at_spheres.empty()) return;
  RaySpans<> spans;
  Packet<Vec3> centres;
  Packet<double> radii, found;
  for (int i = 0; i < at_spheres.size(); ++i) {
    const int lane = at_spheres[i];
    const Sphere& sphere = *solids[lane]->shape.as<Sphere>();
    centres.set(i, sphere.centre), radii.set(i, sphere.radius);
    spans.origins.set(i, rays_.origins[lane]), spans.directions.set(i, rays_.directions[lane]);
    spans.starts.set(i, rays_.clearances[lane]), spans.ends.set(i, hits_.t[lane]);
  }
  const LaneList met = LaneList::where(at_spheres.size(), [&](int i) {
    const double end = spans.ends[i] * (1 + HitSink::tie);
    LaneSink sink{{spans.starts[i], end}};
    Sphere{centres[i], radii[i]}.for_each_hit(spans[i], sink);
    found.set(i, sink.range.to);
    return sink.range.to < end;
  });
  for (const int i : met) keep_uncut(*solids[at_spheres[i]], at_spheres[i], found[i], 0);
}

/// Moves the rays to a packet of their own, so that no lane is idle.
[[gnu::noinline, gnu::flatten]] void PacketCaster::cast_lanes_at(const Solid& solid, const LaneList& lanes) {
  bool has_lanes = false;
  bool searches = false;
  solid.shape.visit([&]<class S>(const S&) {
    has_lanes = CrossesPackets<S> || SearchesPackets<S>;
    searches = SearchesPackets<S>;
  });
  if (!has_lanes || lanes.size() < fewest_lanes) {
    for (const int lane : lanes) {
      if (&solid != left_behind(lane)) cross_lane(solid, lane, rays_.clearances[lane]);
    }
    return;
  }
  if (searches || 2 * lanes.size() > rays_.count) {
    fill(starts_, rays_.count, infinity);
    for (const int lane : lanes)
      starts_.set(lane, &solid != left_behind(lane) ? rays_.clearances[lane] : infinity);
    return cross(solid, lanes.size());
  }
  Packet<Vec3> origins;
  Packet<Vec3> directions;
  Packet<Hit> hits;
  const int count = lanes.size();
  PacketCaster some({count, origins, directions, rays_.clearances, rays_.from}, query_, hits, stop_);
  for (int i = 0; i < count; ++i) {
    const int lane = lanes[i];
    origins.set(i, rays_.origins[lane]);
    directions.set(i, rays_.directions[lane]);
    some.starts_.set(i, &solid != left_behind(lane) ? rays_.clearances[lane] : infinity);
    hits.t.set(i, hits_.t[lane]);
    hits.solids.set(i, hits_.solids[lane]);
    hits.parts.set(i, hits_.parts[lane]);
  }
  some.cross(solid, lanes.size());
  for (int i = 0; i < lanes.size(); ++i) {
    hits_.t.set(lanes[i], hits.t[i]);
    hits_.solids.set(lanes[i], hits.solids[i]);
    hits_.parts.set(lanes[i], hits.parts[i]);
  }
}

const Solid* PacketCaster::left_behind(int lane) const {
  return rays_.left_behind != nullptr ? (*rays_.left_behind)[lane] : nullptr;
}

/// Returns how many rays may meet the solid.
int PacketCaster::find_starts(const Solid& solid) {
  const RayPacket rays = rays_;
  if (rays.left_behind == nullptr || (rays.from != nullptr && &solid != rays.from)) {
    compute(starts_, rays.count, [&](int lane) { return rays.clearances[lane]; });
    return rays.count;
  }
  return count_lanes(rays.count, [&, &ends = hits_.t](int lane) {
    const double clearance = rays.clearances[lane];
    starts_.set(lane, (*rays.left_behind)[lane] == &solid ? infinity : clearance);
    return starts_[lane] < ends[lane];
  });
}

/// `lanes` is how many have a start.
[[gnu::noinline, gnu::flatten]] void PacketCaster::cross(const Solid& solid, int lanes) {
  const Doing<Activity::Crossing> doing(solid.site);
  solid.shape.visit([&]<class S>(const S& shape) {
    has_locals_ = requires { S::finds_locals; };
    if constexpr (CrossesPackets<S>) {
      // A lane costs about a fifth of a single ray, whether it is used or not.
      while (5 * lanes > rays_.count) {
        FirstCrossings found;
        cross_lanes(shape, solid.object_from_world, rays_, starts_, hits_.t, found);
        const bool goes_on = take(solid, found) && !std::is_same_v<S, Plane>;
        lanes = goes_on ? count_lanes(rays_.count, [&](int lane) { return starts_[lane] < infinity; }) : 0;
      }
    } else if constexpr (SearchesPackets<S>) {
      while (lanes >= fewest_lanes && is_searched_in_lanes(shape, solid) &&
             !stop_.load(std::memory_order_relaxed))
        lanes = search(shape, solid);
    }
  });
  if (lanes > 0) cross_singly(solid);
}

/// Returns how many lanes must go on, past a crossing that CSG has cut away.
template <class S>
[[gnu::noinline, gnu::flatten]] int PacketCaster::search(const S& shape, const Solid& solid) {
  const int count = rays_.count;
  const LaneList lanes =
      LaneList::where(count, [&, &ends = hits_.t](int lane) { return starts_[lane] < ends[lane]; });
  if (lanes.empty()) return 0;
  RaySpans<> spans;
  spans.count = lanes.count();
  spans.any_will_do = query_ == Query::AnyOpaque && solid.opaque && solid.parent == nullptr;
  spans.start_on_shape = rays_.from == &solid;
  lanes.gather(rays_.origins, spans.origins);
  lanes.gather(rays_.directions, spans.directions);
  lanes.gather(starts_, spans.starts);
  lanes.gather(hits_.t, spans.ends);
  compute(spans.ends, spans.count, [&](int i) { return spans.ends[i] * (1 + HitSink::tie); });
  if (solid.object_from_world != nullptr) {
    for_each_lane(spans.count, [&, transform = *solid.object_from_world](int i) {
      const Ray own = transform.ray(spans[i]);
      spans.origins.set(i, own.origin);
      spans.directions.set(i, own.direction);
    });
  }
  FirstCrossings found;
  shape.find_first_crossings(spans, found);
  const LaneList unsettled = LaneList::where(spans.count, [&](int i) {
    const double t = found.t[i];
    found.t.set(i, ((t > spans.starts[i]) & (t < spans.ends[i])) ? t : infinity);
    return t != t;
  });
  if (solid.parent == nullptr && lanes.size() < count) {
    for (const int i : LaneList::where(lanes.size(), [&](int i) { return found.t[i] < infinity; })) {
      if (keep_uncut(solid, lanes[i], found.t[i], has_locals_ ? found.parts[i] : 0) && has_locals_)
        hits_.locals.set(lanes[i], found.locals[i]);
    }
    for (const int i : unsettled) cross_lane(solid, lanes[i], spans.starts[i]);
    return 0;
  }
  lanes.spread_out(count, found.t, [](int) { return infinity; });
  if (has_locals_) {
    lanes.spread_out(count, found.parts, [](int) { return 0U; });
    lanes.spread_out(count, found.locals, [](int) { return Vec2(0); });
  } else {
    fill(found.parts, count, 0);
  }
  const bool has_cuts = take(solid, found);
  constexpr bool resumes = requires { S::resumes_anywhere; };
  for (const int i : unsettled) cross_lane(solid, lanes[i], spans.starts[i]);
  for (int i = 0; !resumes && has_cuts && i < lanes.size(); ++i) {
    if (starts_[lanes[i]] < infinity) cross_lane(solid, lanes[i], spans.starts[i]);
  }
  if (!resumes || !has_cuts) return 0;
  return count_lanes(count, [&](int lane) {
    // Round-off must not find the same crossing again.
    starts_.set(lane, starts_[lane] * (1 + 1e-9));
    return starts_[lane] < infinity;
  });
}

/// For a solid outside any CSG. False if it loses a tie.
bool PacketCaster::keep_uncut(const Solid& solid, int lane, double t, std::uint32_t part) {
  if (t >= hits_.t[lane] * (1 - HitSink::tie) && !(t < end_for(solid, lane))) return false;
  hits_.t.set(lane, query_ == Query::AnyOpaque && solid.opaque ? -infinity : t);
  hits_.solids.set(lane, &solid);
  hits_.parts.set(lane, part);
  return true;
}

/// True if CSG has cut a crossing away, so that its lane must go on from there.
[[gnu::noinline, gnu::flatten]] bool PacketCaster::take(const Solid& solid, FirstCrossings& found) {
  const int count = rays_.count;
  const auto crosses = [&](int lane) { return found.t[lane] < infinity; };
  if (count_lanes(count, crosses) == 0) return false;
  const auto ties = [&, &ends = hits_.t](int lane) {
    const double earliest_tie = ends[lane] * (1 - HitSink::tie);
    const double t = found.t[lane];
    return (t < infinity) & (t >= earliest_tie);
  };
  if (count_lanes(count, ties) > 0) return take_singly(solid, found);
  if (solid.parent != nullptr) {
    const LaneList lanes = LaneList::where(count, crosses);
    if (lanes.size() < fewest_lanes) return take_singly(solid, found);
    Packet<Vec3> all_points;
    Packet<Vec3> points;
    Packet<int> cut;
    compute(all_points, count, [&, rays = rays_](int lane) { return rays[lane].at(found.t[lane]); });
    lanes.gather(all_points, points);
    Packet<Hit> offered;
    fill(offered.solids, lanes.size(), &solid);
    lanes.gather(found.t, offered.t);
    Packet<std::uint64_t> parts;
    lanes.gather(found.parts, parts);
    compute(offered.parts, lanes.size(), [&](int i) { return parts[i]; });
    if (has_locals_) lanes.gather(found.locals, offered.locals);
    find_cut_hits(offered, points, rays_, lanes, cut);
    lanes.spread_out(count, cut, [](int) { return 0; });
    for_each_lane(count, [&](int lane) {
      const double t = found.t[lane];
      starts_.set(lane, cut[lane] != 0 ? t : infinity);
      found.t.set(lane, cut[lane] != 0 ? infinity : t);
    });
  }
  take_all(solid, found);
  return solid.parent != nullptr;
}

[[gnu::noinline]] bool PacketCaster::take_singly(const Solid& solid, const FirstCrossings& found) {
  const int count = rays_.count;
  const auto crosses = [&](int lane) { return found.t[lane] < infinity; };
  bool goes_on = false;
  fill(starts_, count, infinity);
  for (const int lane : LaneList::where(count, crosses)) {
    const Ray ray = rays_[lane];
    HitSink sink(ray, {0, end_for(solid, lane)});
    sink.begin(&solid, solid.parent != nullptr, solid.opaque);
    if (sink.offer(found.t[lane], found.parts[lane], has_locals_ ? found.locals[lane] : Vec2(0))) {
      keep(lane, sink);
    } else {
      starts_.set(lane, found.t[lane]);
      goes_on = true;
    }
  }
  return goes_on;
}

void PacketCaster::take_all(const Solid& solid, const FirstCrossings& found) {
  const double latest = query_ == Query::AnyOpaque && solid.opaque ? -infinity : infinity;
  for_each_lane(rays_.count, [&found, &hits = hits_, met = &solid, latest](int lane) {
    const double t = found.t[lane];
    const std::uint32_t part = found.parts[lane];
    const Hit old = hits[lane];
    hits.t.set(lane, t < infinity ? std::min(t, latest) : old.t);
    hits.solids.set(lane, t < infinity ? met : old.solid);
    hits.parts.set(lane, t < infinity ? part : old.part);
  });
  if (!has_locals_) return;
  compute(hits_.locals, rays_.count, [&found, &old = hits_.locals](int lane) {
    const Vec2 before = old[lane], local = found.locals[lane];
    const bool is_met = found.t[lane] < infinity;
    return Vec2(is_met ? double{local.x} : double{before.x}, is_met ? double{local.y} : double{before.y});
  });
}

[[gnu::noinline]] void PacketCaster::cross_singly(const Solid& solid) {
  for (const int lane :
       LaneList::where(rays_.count, [&, &ends = hits_.t](int lane) { return starts_[lane] < ends[lane]; }))
    cross_lane(solid, lane, starts_[lane]);
}

void PacketCaster::cross_lane(const Solid& solid, int lane, double start) {
  if (stop_.load(std::memory_order_relaxed)) return;
  const Ray ray = rays_[lane];
  HitSink sink(ray, {start, end_for(solid, lane)}, query_, rays_.from);
  intersect(solid, sink);
  keep(lane, sink);
}

double PacketCaster::end_for(const Solid& solid, int lane) const {
  const Solid* const rival = hits_.solids[lane];
  if (rival == nullptr) return hits_.t[lane];
  return hits_.t[lane] * (wins_tie(solid, *rival) ? 1 + HitSink::tie : 1 - HitSink::tie);
}

void PacketCaster::keep(int lane, const HitSink& sink) {
  if (!sink.hit()) return;
  hits_.set(lane, sink.hit());
  if (query_ == Query::AnyOpaque && sink.hit().solid->opaque) hits_.t.set(lane, -infinity);
}

}  // namespace sdl
