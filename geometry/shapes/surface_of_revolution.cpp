#include "geometry/shapes/surface_of_revolution.h"

#include "core/math/circle.h"
#include "core/math/search.h"
#include "core/memory/arena.h"

namespace sdl {
namespace {

using Segment = SurfaceOfRevolution::Segment;

/// Any other part is a segment.
constexpr std::uint32_t bottom_cap = 0xffffffff;
constexpr std::uint32_t top_cap = 0xfffffffe;

SDL_KERNEL double level_dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.z * b.z; }

/// The squared radius by the height above `y`.
SDL_KERNEL PowerSeries<3> profile_from(const Segment& segment, double y) {
  return segment.radius_squared.about(y - segment.bottom);
}

/// The segment at a height, or the nearest.
SDL_KERNEL std::uint32_t segment_at(std::span<const Segment> segments, double y) {
  const auto found =
      segments.begin() + count_leading(segments.first(segments.size() - 1),
                                       [y](const Segment& segment) { return segment.top <= y; });
  return static_cast<std::uint32_t>(found - segments.begin());
}

/// The ray's squared distance from the axis less the segment's, along a stretch.
SDL_KERNEL Cubic<double> excess_along(const Segment& segment, const Ray& ray, const Interval& stretch) {
  const Vec3 start = ray.at(stretch.from);
  const double climb = ray.direction.y;
  const auto profile = profile_from(segment, start.y).terms;
  const PowerSeries<3> excess{level_dot(start, start) - profile[0],
                              2 * level_dot(start, ray.direction) - profile[1] * climb,
                              level_dot(ray.direction, ray.direction) - profile[2] * square(climb),
                              -profile[3] * square(climb) * climb};
  return excess.up_to(stretch.to - stretch.from);
}

}  // namespace

SurfaceOfRevolution SurfaceOfRevolution::through(Arena& arena, std::span<const Vec2> points, bool open) {
  const auto slope_at = [&](std::size_t i) {
    const Vec2 across = points[i + 1] - points[i - 1];
    return 2 * points[i].x * across.x / across.y;
  };
  std::vector<Segment> segments;
  double widest_squared = 0;
  for (std::size_t i = 1; i + 2 < points.size(); ++i) {
    const double rise = points[i + 1].y - points[i].y;
    const Cubic<double> curve =
        hermite(square(points[i].x), slope_at(i) * rise, square(points[i + 1].x), slope_at(i + 1) * rise);
    auto series = PowerSeries<3>::of(curve);
    for (int power = 1; power <= 3; ++power) series.terms[power] /= std::pow(rise, power);
    segments.push_back({points[i].y, points[i + 1].y, series});
    widest_squared = std::max(widest_squared, highest(curve));
  }
  return {arena.adopt(std::move(segments)), std::sqrt(widest_squared), open};
}

SDL_KERNEL bool SurfaceOfRevolution::contains(const Vec3& point) const {
  return point.y >= segments.front().bottom && point.y < segments.back().top &&
         level_dot(point, point) < profile_from(segments[segment_at(segments, point.y)], point.y).terms[0];
}

SDL_KERNEL void SurfaceOfRevolution::for_each_hit(const Ray& ray, HitSink& sink) const {
  const double per_height = 1 / ray.direction.y;
  const bool rising = per_height > 0;
  const auto offer_cap = [&](std::uint32_t cap) {
    const Segment& segment = cap == top_cap ? segments.back() : segments.front();
    const double y = cap == top_cap ? segment.top : segment.bottom;
    const double t = (y - ray.origin.y) * per_height;
    const Vec3 point = ray.at(t);
    // A tip is a cap of no size, which a ray along the axis must find.
    return !open && level_dot(point, point) <= std::max(profile_from(segment, y).terms[0], 0.0) &&
           sink.offer(t, cap);
  };
  if (offer_cap(rising ? bottom_cap : top_cap)) return;

  const Vec3 margin(1e-7 * widest, 0, 1e-7 * widest);
  const Interval inside = Box3{bounds().min - margin, bounds().max + margin}.clip(ray, sink.range());
  double from = inside.from;
  double last_excess = 0;
  for (std::uint32_t index = segment_at(segments, ray.at(from).y);
       from < inside.to && index < segments.size(); index += rising ? 1 : -1) {
    const Segment& segment = segments[index];
    const double leaves = ((rising ? segment.top : segment.bottom) - ray.origin.y) * per_height;
    const double to = ray.direction.y == 0 ? inside.to : std::min(inside.to, leaves);
    if (!(to > from)) continue;
    Cubic<double> excess = excess_along(segment, ray, {from, to});
    // Segments that agree where they meet lose no crossing there.
    if (from != inside.from) excess.points[0] = last_excess;
    if (any_root(excess, [&](double u) { return sink.offer(glm::mix(from, to, u), index); })) return;
    last_excess = excess.back();
    from = to;
  }
  offer_cap(rising ? top_cap : bottom_cap);
}

SDL_KERNEL Surface SurfaceOfRevolution::surface_at(const Vec3& point, const Hit& hit) const {
  if (hit.part >= top_cap) return {{0, hit.part == top_cap ? 1 : -1, 0}};
  return {{point.x, -0.5 * profile_from(segments[hit.part], point.y).terms[1], point.z}};
}

SDL_KERNEL Vec2 SurfaceOfRevolution::uv_at(const Vec3& point, const Hit& hit) const {
  const std::uint32_t index = segment_at(segments, point.y);
  const Segment& segment = segments[index];
  if (hit.part < top_cap) {
    const double share = (point.y - segment.bottom) / (segment.top - segment.bottom);
    return {turn_around_y(point), (index + share) / static_cast<double>(segments.size())};
  }
  const double rim_squared = profile_from(segment, point.y).terms[0];
  const double outward = rim_squared > 0 ? std::sqrt(level_dot(point, point) / rim_squared) : 1;
  return {turn_around_y(point), hit.part == top_cap ? 2 - outward : outward - 1};
}

}  // namespace sdl
