#include "geometry/shapes/lathe.h"

#include "core/math/circle.h"
#include "geometry/shapes/lane_roots.h"

namespace sdl {
namespace {

/// A ray turned about the y axis until it runs over a line at distance `miss` from it. Its squared distance
/// from the axis is miss² + along².
struct TurnedRay {
  double start;  ///< The original ray's distance at this one's origin.
  double miss_squared;
  double along;
  double along_speed;  ///< Never negative.
  double height;
  double climb;
  double per_climb;

  SDL_KERNEL static TurnedRay of(const Ray& ray, double start) {
    const Vec3 origin = ray.at(start);
    const double speed = std::sqrt(square(ray.direction.x) + square(ray.direction.z));
    const Vec2 flat = Vec2(ray.direction.x, ray.direction.z) / speed;
    const Vec2 heading{speed > 0 ? double{flat.x} : 1, speed > 0 ? double{flat.y} : 0};
    return {.start = start,
            .miss_squared = square(origin.x * heading.y - origin.z * heading.x),
            .along = origin.x * heading.x + origin.z * heading.y,
            .along_speed = speed,
            .height = origin.y,
            .climb = ray.direction.y,
            .per_climb = 1 / ray.direction.y};
  }

  /// Whether the ray enters the ring that the box sweeps out, within `length` of its origin.
  SDL_KERNEL bool meets(const Box2& box, double length) const {
    const double low = (box.min.y - height) * per_climb;
    const double high = (box.max.y - height) * per_climb;
    // A level ray in the plane of a side gives NaN, which these comparisons pass over.
    const double from = std::max(0.0, per_climb < 0 ? high : low);
    const double to = std::min(length, per_climb < 0 ? low : high);
    const double first = along + along_speed * from;
    const double last = along + along_speed * to;
    const double nearest = miss_squared + square(std::max(0.0, std::max(first, -last)));
    const double farthest = miss_squared + square(std::max(-first, last));
    constexpr double slack = 1 + 1e-9;
    return (from <= to) & (nearest <= square(box.max.x) * slack) & (farthest * slack >= square(box.min.x));
  }

  /// The distance at which the ray is `radius` from the axis, before or after its closest approach.
  SDL_KERNEL double distance_at_radius(double radius, double side) const {
    return (std::copysign(std::sqrt(square(radius) - miss_squared), side) - along) / along_speed;
  }

  /// `along` at a height, times `climb`, which spares a division.
  SDL_KERNEL double scaled_along_at(double y) const { return along * climb + along_speed * (y - height); }

  /// At a crossing, the ray's radius at the curve's height is the curve's radius, and this is zero.
  template <int Degree>
  SDL_KERNEL Bezier<double, 2 * Degree> excess_over(const Bezier<Vec2, Degree>& curve) const {
    const auto scaled =
        curve.mapped([&](const Vec2& point) { return Vec2(scaled_along_at(point.y), point.x * climb); });
    return squared(scaled, [](const Vec2& a, const Vec2& b) { return a.x * b.x - a.y * b.y; })
        .mapped([&](double point) { return point + miss_squared * square(climb); });
  }

  /// The original ray's distance to a crossing. Whichever of the height and the radius changes faster gives
  /// the more exact one.
  SDL_KERNEL double distance_to(const Vec2& point) const {
    const double scaled_along = scaled_along_at(point.y);
    const bool steep = square(climb) * point.x >= 1e-2 * along_speed * std::abs(scaled_along);
    const double by_radius = distance_at_radius(point.x, scaled_along * climb);
    return start + (steep ? (point.y - height) * per_climb : by_radius);
  }

  SDL_KERNEL bool is_level_beside(const Box2& box) const {
    return std::abs(climb) * (box.min.x + box.max.x) < 1e-5 * along_speed * (box.max.y - box.min.y);
  }
};

/// A nearly level ray goes in and out at heights too close for `excess_over` to tell apart. Instead, each
/// crossing's height gives its distance, and that a better height.
template <class Sink>
SDL_KERNEL void offer_level(const Outline::Piece& piece, std::uint32_t index, const TurnedRay& ray,
                            Sink& sink) {
  const Box2 box = piece.box();
  for (const double side : {-1.0, 1.0}) {
    double t = -ray.along / ray.along_speed;
    double height = 0;
    double u = 0;
    for (int turn = 0; turn < 3 && !std::isnan(t); ++turn) {
      height = ray.height + t * ray.climb;
      u = piece.parameter_at_height(height);
      t = ray.distance_at_radius(piece.curve.at(u).x, side);
    }
    if (height >= box.min.y && height <= box.max.y) sink.offer(ray.start + t, index, {u, 0});
  }
}

template <class Sink>
SDL_KERNEL void offer_piece(const Outline::Piece& piece, std::uint32_t index, const TurnedRay& ray,
                            Sink& sink) {
  if (ray.is_level_beside(piece.box())) return offer_level(piece, index, ray, sink);
  piece.with_curve([&](const auto& curve) {
    for_each_root(ray.excess_over(curve), [&](double u) {
      sink.offer(ray.distance_to(curve.at(u)), index, {u, 0});
    });
  });
}

/// Takes a packet past each piece of the profile that is level with any of its rays.
class LatheSearch {
 public:
  LatheSearch(const Lathe& lathe, const RaySpans<>& rays, FirstCrossings& found)
      : profile_(lathe.profile), count_(rays.count), nearest_(rays.starts, found) {
    Packet<Vec2> heights;
    for_each_lane(count_, [&, box = with_slack(lathe.bounds())](int lane) {
      const Interval stretch = box.clip(rays[lane], {rays.starts[lane], rays.ends[lane]});
      const double spoiler = stretch.from <= stretch.to ? 0 : std::numeric_limits<double>::quiet_NaN();
      const TurnedRay ray = TurnedRay::of(rays[lane], stretch.from + spoiler);
      starts_.set(lane, ray.start), misses_.set(lane, ray.miss_squared), alongs_.set(lane, ray.along);
      speeds_.set(lane, ray.along_speed), heights_.set(lane, ray.height), climbs_.set(lane, ray.climb);
      per_climbs_.set(lane, ray.per_climb), ends_.set(lane, stretch.to);
      heights.set(lane, {ray.height, rays[lane].at(stretch.to + spoiler).y});
      found.t.set(lane, rays.ends[lane]);
    });
    const Box2 both = box_around(heights, count_);
    levels_ = {std::min(both.min.x, both.min.y), std::max(both.max.x, both.max.y)};
  }

  void run() {
    const auto is_level = [&](const Box2& box) {
      return (box.min.y <= levels_.to) & (box.max.y >= levels_.from);
    };
    profile_.for_each_piece(is_level, [&](std::uint32_t index) {
      profile_.pieces[index].with_curve([&](const auto& curve) { offer(index, curve); });
    });
  }

 private:
  TurnedRay ray(int lane) const {
    return {starts_[lane],  misses_[lane], alongs_[lane],    speeds_[lane],
            heights_[lane], climbs_[lane], per_climbs_[lane]};
  }

  template <int Degree>
  [[gnu::noinline, gnu::flatten]] void offer(std::uint32_t index, const Bezier<Vec2, Degree> curve) {
    Packet<double>
        kinds;  // 0 for a ray that misses the piece's ring, 1 for a slanted one, 2 for a level one.
    const int meeting = count_lanes(count_, [&, box = profile_.pieces[index].box()](int lane) {
      const double end = ends_[lane], nearest = nearest_.range(lane).to;
      const double kind = ray(lane).is_level_beside(box) ? 2 : 1;
      kinds.set(lane, ray(lane).meets(box, (end < nearest ? end : nearest) - starts_[lane]) ? kind : 0);
      return kinds[lane] != 0;
    });
    if (meeting == 0) return;
    const bool has_lanes = 10 * meeting > count_;
    for (const int lane :
         LaneList::where(count_, [&, most = has_lanes ? 1 : 0](int lane) { return kinds[lane] > most; }))
      offer_singly(index, lane);
    if (!has_lanes) return;
    LaneRoots<2 * Degree>(
        count_, [&](int lane) { return ray(lane).excess_over(curve); },
        [&](int lane) { return kinds[lane] == 1; })
        .find(
            [&](const Packet<double>& roots) {
              for_each_lane(count_, [&](int lane) {
                const double u = roots[lane];
                nearest_.offer(lane, ray(lane).distance_to(point_on(curve, u)), index, {u, 0});
              });
            },
            [&](int lane) { offer_singly(index, lane); });
  }

  [[gnu::noinline]] void offer_singly(std::uint32_t index, int lane) {
    NearestCrossings::Sink sink{nearest_, lane};
    offer_piece(profile_.pieces[index], index, ray(lane), sink);
  }

  const Outline& profile_;
  const int count_;
  NearestCrossings nearest_;
  Packet<double> starts_, misses_, alongs_, speeds_, heights_, climbs_,
      per_climbs_;  ///< NaN for a ray that misses.
  Packet<double> ends_;
  Interval levels_;
};

}  // namespace

SDL_KERNEL Box3 Lathe::bounds() const {
  const Box2 flat = profile.bounds();
  return {{-flat.max.x, flat.min.y, -flat.max.x}, {flat.max.x, flat.max.y, flat.max.x}};
}

SDL_KERNEL bool Lathe::contains(const Vec3& point) const {
  const double radius = std::sqrt(square(point.x) + square(point.z));
  // As in POV-Ray, a profile that is left open encloses nothing nearer to the axis than it comes itself.
  return radius >= profile.bounds().min.x && profile.contains({radius, point.y});
}

SDL_KERNEL void Lathe::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Interval stretch = with_slack(bounds()).clip(ray, sink.range());
  if (stretch.empty()) return;
  const TurnedRay turned = TurnedRay::of(ray, stretch.from);
  profile.for_each_piece(
      [&](const Box2& part) {
        return turned.meets(part, std::min(stretch.to, sink.range().to) - stretch.from);
      },
      [&](std::uint32_t index) { offer_piece(profile.pieces[index], index, turned, sink); });
}

[[gnu::flatten]] void Lathe::find_first_crossings(const RaySpans<>& rays, FirstCrossings& found) const {
  LatheSearch(*this, rays, found).run();
}

SDL_KERNEL Surface Lathe::surface_at(const Vec3& point, const Hit& hit) const {
  const Vec2 normal = profile.normal_at(hit.part, hit.local.x);
  return {normal.x * unit_or({point.x, 0, point.z}, {1, 0, 0}) + Vec3(0, normal.y, 0)};
}

SDL_KERNEL Vec2 Lathe::uv_at(const Vec3& point, const Hit& hit) const {
  const Vec2 share(profile.pieces[hit.part].share);
  return {turn_around_y(point), glm::mix(share.x, share.y, hit.local.x)};
}

}  // namespace sdl
