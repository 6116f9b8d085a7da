#include "geometry/shapes/lathe.h"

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
    const Vec2 heading = speed > 0 ? Vec2(ray.direction.x, ray.direction.z) / speed : Vec2(1, 0);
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
};

/// At a crossing, the ray's radius at the curve's height is the curve's radius.
template <int Degree>
SDL_KERNEL void offer_slanted(const Bezier<Vec2, Degree>& curve, std::uint32_t piece, const TurnedRay& ray,
                              HitSink& sink) {
  const auto scaled = curve.mapped(
      [&](const Vec2& point) { return Vec2(ray.scaled_along_at(point.y), point.x * ray.climb); });
  auto excess = squared(scaled, [](const Vec2& a, const Vec2& b) { return a.x * b.x - a.y * b.y; });
  for (double& point : excess.points) point += ray.miss_squared * square(ray.climb);

  for_each_root(excess, [&](double u) {
    const Vec2 point = curve.at(u);
    const double scaled_along = ray.scaled_along_at(point.y);
    // Whichever of the height and the radius changes faster gives the more exact distance.
    const bool steep = square(ray.climb) * point.x >= 1e-2 * ray.along_speed * std::abs(scaled_along);
    const double t = steep ? (point.y - ray.height) * ray.per_climb
                           : ray.distance_at_radius(point.x, scaled_along * ray.climb);
    sink.offer(ray.start + t, piece, {u, 0});
  });
}

/// A nearly level ray goes in and out at heights too close for `offer_slanted` to tell apart. Instead, each
/// crossing's height gives its distance, and that a better height.
SDL_KERNEL void offer_level(const Outline::Piece& piece, std::uint32_t index, const TurnedRay& ray,
                            HitSink& sink) {
  const Box2 box = Box2::between(piece.curve.front(), piece.curve.back());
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
  const Box3 box = bounds();
  const Interval stretch = box.padded(1e-7 * max_component(box.size())).clip(ray, sink.range());
  if (stretch.empty()) return;
  const TurnedRay turned = TurnedRay::of(ray, stretch.from);
  profile.for_each_piece(
      [&](const Box2& part) {
        return turned.meets(part, std::min(stretch.to, sink.range().to) - stretch.from);
      },
      [&](std::uint32_t index) {
        const Outline::Piece& piece = profile.pieces[index];
        const Vec2 start = piece.curve.front();
        const Vec2 end = piece.curve.back();
        if (std::abs(turned.climb) * (start.x + end.x) <
            1e-5 * turned.along_speed * std::abs(end.y - start.y)) {
          offer_level(piece, index, turned, sink);
        } else {
          piece.with_curve([&](const auto& curve) { offer_slanted(curve, index, turned, sink); });
        }
      });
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
