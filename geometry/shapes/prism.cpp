#include "geometry/shapes/prism.h"

#include "geometry/shapes/lane_roots.h"

namespace sdl {
namespace {

/// Any other part is a piece of the section.
constexpr std::uint32_t floor_cap = 0xffffffff;
constexpr std::uint32_t roof_cap = 0xfffffffe;

SDL_KERNEL Vec2 from_above(const Vec3& point) { return {point.x, point.z}; }

SDL_KERNEL Vec2 in_section(bool conic, const Vec3& point) {
  return conic ? from_above(point) / point.y : from_above(point);
}

/// A ray as the section sees it: a stretch of a line.
struct Track {
  Vec2 anchor;
  Vec2 normal;
  double offset;
  Box2 box;

  SDL_KERNEL double side_of(const Vec2& point) const { return dot(normal, point - anchor) + offset; }

  SDL_KERNEL bool meets(const Box2& other) const {
    const Vec2 low = normal * (other.min - anchor);
    const Vec2 high = normal * (other.max - anchor);
    const Vec2 least = glm::min(low, high), most = glm::max(low, high);
    return box.meets(other) & (least.x + least.y + offset < 0) & (most.x + most.y + offset >= 0);
  }
};

SDL_KERNEL [[gnu::always_inline]] inline Track track_of(bool conic, const Ray& ray, const Interval& stretch) {
  const Vec3 start = ray.at(stretch.from);
  const Vec3 end = ray.at(stretch.to);
  const Box2 box = Box2::between(in_section(conic, start), in_section(conic, end));
  if (!conic)
    return {from_above(start),
            {ray.direction.z, -ray.direction.x},
            0,
            {{box.min.x, box.min.y}, {box.max.x, box.max.y}}};
  const Vec3 plane = cross(start, ray.direction);
  // Level with the apex, the track runs out to infinity and comes back from the other side.
  const bool wraps = !(start.y * end.y > 0);
  const auto side = [wraps](double endless, double own) { return wraps ? endless : own; };
  return {Vec2(0),
          from_above(plane),
          plane.y,
          {{side(-infinity, box.min.x), side(-infinity, box.min.y)},
           {side(infinity, box.max.x), side(infinity, box.max.y)}}};
}

/// Where the ray meets the wall's straight line through a point of the section.
SDL_KERNEL [[gnu::always_inline]] inline double distance_to_wall(bool conic, const Ray& ray,
                                                                 const Vec2& point) {
  if (conic) {
    const Vec3 line(point.x, 1, point.y);
    const Vec3 approach = cross(ray.direction, line);
    return -dot(cross(ray.origin, line), approach) / length_squared(approach);
  }
  const Vec2 heading = from_above(ray.direction);
  return dot(point - from_above(ray.origin), heading) / dot(heading, heading);
}

SDL_KERNEL [[gnu::always_inline]] inline Interval between_caps(double bottom, double top, const Ray& ray) {
  const double per_height = 1 / ray.direction.y;
  const double to_floor = (bottom - ray.origin.y) * per_height;
  const double to_roof = (top - ray.origin.y) * per_height;
  return {per_height > 0 ? to_floor : to_roof, per_height > 0 ? to_roof : to_floor};
}

SDL_KERNEL std::uint64_t cap_met(const Ray& ray, bool is_first) {
  const double rising = std::copysign(1.0, ray.direction.y);
  return (is_first ? rising : -rising) > 0 ? std::uint64_t{floor_cap} : std::uint64_t{roof_cap};
}

/// NaN beyond the caps.
SDL_KERNEL [[gnu::always_inline]] inline double wall_crossing(bool conic, const Ray& ray,
                                                              const Interval& caps, const Vec2& point) {
  const double t = distance_to_wall(conic, ray, point);
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  return t + (t < caps.from ? none : 0) + (t > caps.to ? none : 0);
}

template <class Sink>
SDL_KERNEL void offer_wall(const Prism& prism, std::uint32_t piece, const Ray& ray, const Track& track,
                           const Interval& caps, double label, Sink& sink) {
  prism.section.pieces[piece].with_curve([&](const auto& curve) {
    for_each_root(curve.mapped([&](const Vec2& point) { return track.side_of(point); }), [&](double u) {
      sink.offer(wall_crossing(prism.conic, ray, caps, curve.at(u)), piece, {u, label});
    });
  });
}

/// Takes a packet past the first cap, the walls and the last cap.
template <bool Conic>
class PrismSearch {
 public:
  PrismSearch(const Prism& prism, const RaySpans<>& rays, FirstCrossings& found, double label)
      : prism_(prism), rays_(rays), count_(rays.count), nearest_(rays.starts, found), label_(label) {
    compute(found.t, count_, [&](int lane) { return rays.ends[lane]; });
  }

  [[gnu::noinline, gnu::flatten]] void run() {
    for_each_lane(count_, [&, bottom = prism_.bottom, top = prism_.top](int lane) {
      const Interval caps = between_caps(bottom, top, rays_[lane]);
      caps_.set(lane, {caps.from, caps.to});
    });
    if (!prism_.open) offer_caps<true>();
    if (find_tracks()) {
      const Box2 around = box_around(lows_, count_).joined(box_around(highs_, count_));
      prism_.section.for_each_piece(
          [&](const Box2& box) { return box.meets(around); },
          [&](std::uint32_t piece) {
            prism_.section.pieces[piece].with_curve([&](const auto& curve) { offer_walls(piece, curve); });
          });
    }
    if (!prism_.open) offer_caps<false>();
  }

 private:
  static constexpr double none = std::numeric_limits<double>::quiet_NaN();

  Interval caps(int lane) const { return {caps_.x[lane], caps_.y[lane]}; }
  Track track(int lane) const {
    return {anchors_[lane], normals_[lane], offsets_[lane], {lows_[lane], highs_[lane]}};
  }

  template <bool First>
  [[gnu::noinline, gnu::flatten]] void offer_caps() {
    const Packet<double>& distances = First ? caps_.x : caps_.y;
    Packet<Vec2> points;
    const int near = count_lanes(count_, [&, extent = prism_.section.bounds()](int lane) {
      const double t = distances[lane];
      const Interval range = nearest_.range(lane);
      const Vec2 point = in_section(Conic, rays_[lane].at(t));
      const bool counts = (t > range.from) & (t < range.to) & extent.meets({point, point});
      points.set(lane, {counts ? double{point.x} : none, counts ? double{point.y} : none});
      return counts;
    });
    if (near == 0) return;
    Packet<double> inside;
    prism_.section.find_inside(points, count_, inside);
    for_each_lane(count_, [&, label = label_](int lane) {
      const double t = distances[lane];
      nearest_.offer(lane, t + (inside[lane] != 0 ? 0 : none), cap_met(rays_[lane], First), {0, label});
    });
  }

  /// False if there is none. A lane without one gets a box of NaN.
  bool find_tracks() {
    Packet<Vec2> stretches;
    const int entering = count_lanes(count_, [&, box = with_slack(prism_.bounds())](int lane) {
      const Interval stretch = box.clip(rays_[lane], nearest_.range(lane));
      stretches.set(lane, {stretch.from, stretch.to});
      return stretch.from <= stretch.to;
    });
    if (entering == 0) return false;
    for_each_lane(count_, [&](int lane) {
      const Interval stretch{stretches.x[lane], stretches.y[lane]};
      const Track own = track_of(Conic, rays_[lane], stretch);
      const double spoiler = stretch.from <= stretch.to ? 0 : none;
      anchors_.set(lane, own.anchor), normals_.set(lane, own.normal), offsets_.set(lane, own.offset);
      lows_.set(lane, own.box.min + spoiler), highs_.set(lane, own.box.max + spoiler);
    });
    return true;
  }

  template <int Degree>
  [[gnu::noinline, gnu::flatten]] void offer_walls(std::uint32_t piece, const Bezier<Vec2, Degree> curve) {
    Packet<double> nearness;
    const int near = count_lanes(count_, [&, box = prism_.section.pieces[piece].box()](int lane) {
      nearness.set(lane, box.meets({lows_[lane], highs_[lane]}) ? 1 : 0);
      return nearness[lane] != 0;
    });
    if (near == 0) return;
    const auto sides = [&](int lane) {
      return curve.mapped([&](const Vec2& point) {
        return Track{anchors_[lane], normals_[lane], offsets_[lane]}.side_of(point);
      });
    };
    LaneRoots<Degree>(count_, sides, [&](int lane) { return nearness[lane] != 0; })
        .find(
            [&](const Packet<double>& roots) {
              for_each_lane(count_, [&, label = label_](int lane) {
                const double u = roots[lane];
                nearest_.offer(lane, wall_crossing(Conic, rays_[lane], caps(lane), point_on(curve, u)), piece,
                               {u, label});
              });
            },
            [&](int lane) { offer_singly(piece, lane); });
  }

  [[gnu::noinline]] void offer_singly(std::uint32_t piece, int lane) {
    NearestCrossings::Sink sink{nearest_, lane};
    offer_wall(prism_, piece, rays_[lane], track(lane), caps(lane), label_, sink);
  }

  const Prism& prism_;
  const RaySpans<>& rays_;
  const int count_;
  NearestCrossings nearest_;
  const double label_;
  Packet<Vec2> caps_;
  Packet<Vec2> anchors_, normals_, lows_, highs_;  ///< With `offsets_`, the tracks.
  Packet<double> offsets_;
};

}  // namespace

SDL_KERNEL Box3 Prism::bounds() const {
  if (section.pieces.empty()) return {};
  const Box2 flat = section.bounds();
  Box3 box;
  for (const double y : {bottom, top}) {
    const double scale = conic ? y : 1;
    box.add(Vec3(flat.min.x * scale, y, flat.min.y * scale));
    box.add(Vec3(flat.max.x * scale, y, flat.max.y * scale));
  }
  return box;
}

SDL_KERNEL bool Prism::contains(const Vec3& point) const {
  return point.y >= bottom && point.y < top && section.contains(in_section(conic, point));
}

SDL_KERNEL void Prism::for_each_hit(const Ray& ray, HitSink& sink, double label) const {
  const Interval caps = between_caps(bottom, top, ray);
  const auto offer_cap = [&](double t, bool is_first) {
    return !open && t > sink.range().from && t < sink.range().to &&
           section.contains(in_section(conic, ray.at(t))) &&
           sink.offer(t, cap_met(ray, is_first), {0, label});
  };
  if (offer_cap(caps.from, true)) return;

  const Interval stretch = with_slack(bounds()).clip(ray, sink.range());
  if (stretch.empty()) return;
  const Track track = track_of(conic, ray, stretch);
  section.for_each_piece(
      [&](const Box2& part) { return track.meets(part); },
      [&](std::uint32_t piece) { offer_wall(*this, piece, ray, track, caps, label, sink); });
  offer_cap(caps.to, false);
}

void Prism::find_first_crossings(const RaySpans<>& rays, FirstCrossings& found, double label) const {
  conic ? PrismSearch<true>(*this, rays, found, label).run()
        : PrismSearch<false>(*this, rays, found, label).run();
}

SDL_KERNEL Surface Prism::surface_at(const Vec3& point, const Hit& hit) const {
  if (hit.part == floor_cap) return {{0, -1, 0}};
  if (hit.part == roof_cap) return {{0, 1, 0}};
  const Vec2 normal = section.normal_at(hit.part, hit.local.x);
  if (!conic) return {{normal.x, 0, normal.y}};
  const Vec3 leaning(normal.x, -dot(normal, section.pieces[hit.part].curve.at(hit.local.x)), normal.y);
  return {point.y < 0 ? -leaning : leaning};
}

}  // namespace sdl
