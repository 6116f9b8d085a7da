#include "geometry/shapes/polygon.h"

#include "core/memory/arena.h"

namespace sdl {
namespace {

template <class Measure>
Vec3 farthest(std::span<const Vec3> points, const Measure& measure) {
  return *std::max_element(points.begin(), points.end(),
                           [&](const Vec3& a, const Vec3& b) { return measure(a) < measure(b); });
}

/// The plane through the first point and two far from it and each other, which rounding disturbs least.
struct FittedPlane {
  double size;
  Vec3 normal;  ///< Zero if the points lie on a line.

  explicit FittedPlane(std::span<const Vec3> points) {
    const Vec3 first = points[0];
    const Vec3 along = farthest(points, [&](const Vec3& p) { return length_squared(p - first); }) - first;
    const Vec3 aside =
        farthest(points, [&](const Vec3& p) { return length_squared(cross(along, p - first)); });
    size = length(along);
    normal = unit_or(cross(along, aside - first), Vec3(0));
  }
};

/// Calls `outline(points)` for each outline, without its repeated point. True if the last one had that.
template <class Outline>
bool for_each_outline(std::span<const Vec3> points, const Outline& outline) {
  while (!points.empty()) {
    // Generated outlines come back to their start only up to round-off.
    const double tolerance = points.size() > 1 ? 1e-18 * length_squared(points[1] - points[0]) : 0;
    std::size_t count = 1;
    while (count < points.size() && length_squared(points[count] - points[0]) > tolerance) ++count;
    outline(points.first(count));
    if (count == points.size()) return false;
    points = points.subspan(count + 1);
  }
  return true;
}

/// As in POV-Ray, the front is the side from which the first corner turns anticlockwise.
Vec3 facing_front(const Vec3& normal, std::span<const Vec3> points) {
  for (std::size_t i = 2; i < points.size(); ++i) {
    const double turn = dot(normal, cross(points[i - 1] - points[0], points[i] - points[0]));
    if (turn != 0) return turn > 0 ? normal : -normal;
  }
  return normal;
}

SDL_KERNEL double distance_to_plane(const Vec3& origin, const Vec3& normal, const Ray& ray) {
  return -dot(ray.origin - origin, normal) / dot(ray.direction, normal);
}

/// Whether the edge crosses the half line from a point toward +x.
SDL_KERNEL bool passes_beside(const Polygon::Edge& edge, const Vec2& point) {
  const Vec2 from = edge.from - point;
  const Vec2 to = edge.to - point;
  const double side = from.x * to.y - from.y * to.x;
  return ((from.y <= 0) & (to.y > 0) & (side > 0)) | ((from.y > 0) & (to.y <= 0) & (side < 0));
}

}  // namespace

bool Polygon::are_coplanar(std::span<const Vec3> points) {
  if (points.size() < 4) return true;
  constexpr double rounding = 0.01;  // Of the size: two decimals on a unit polygon.
  const FittedPlane plane(points);
  return std::all_of(points.begin(), points.end(), [&](const Vec3& point) {
    return std::abs(dot(point - points[0], plane.normal)) <= rounding * plane.size;
  });
}

bool Polygon::ends_closed(std::span<const Vec3> points) {
  return for_each_outline(points, [](std::span<const Vec3>) {});
}

std::optional<Polygon> Polygon::through(Arena& arena, std::span<const Vec3> points) {
  const Vec3 normal = facing_front(FittedPlane(points).normal, points);
  if (normal == Vec3(0)) return std::nullopt;
  const int dropped = largest_axis(abs(normal));
  Polygon polygon{points[0], normal, {(dropped + 1) % 3, (dropped + 2) % 3}};

  std::vector<Edge> edges;
  for_each_outline(points, [&](std::span<const Vec3> outline) {
    Vec2 previous = polygon.flatten(outline.back() - polygon.origin);
    for (Vec3 point : outline) {
      edges.push_back({previous, polygon.flatten(point - polygon.origin)});
      previous = edges.back().to;
      point[dropped] -= dot(point - polygon.origin, normal) / normal[dropped];
      polygon.box.add(point);
    }
  });
  polygon.edges = arena.adopt(std::move(edges));
  return polygon;
}

SDL_KERNEL void Polygon::for_each_hit(const Ray& ray, HitSink& sink) const {
  const double t = distance_to_plane(origin, normal, ray);
  if (!(t > sink.range().from && t < sink.range().to)) return;
  const Vec2 point = flatten(ray.origin - origin + t * ray.direction);
  bool odd = false;
  for (const Edge& edge : edges) odd ^= passes_beside(edge, point);
  if (odd) sink.offer(t);
}

[[gnu::flatten]] void Polygon::find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const {
  Packet<double>& found = crossings.t;
  Packet<Vec3> offsets;
  const int in_range = count_lanes(rays.count, [&, corner = origin, up = normal](int lane) {
    const double t = distance_to_plane(corner, up, rays[lane]);
    offsets.set(lane, rays.origins[lane] - corner + t * rays.directions[lane]);
    found.set(lane, t);
    return (t > rays.starts[lane]) & (t < rays.ends[lane]);
  });
  const Packet<double>* const coordinates[] = {&offsets.x, &offsets.y, &offsets.z};
  const Packet<double>& across = *coordinates[axes[0]];
  const Packet<double>& along = *coordinates[axes[1]];
  Packet<double> signs;
  fill(signs, rays.count, 1);
  for (const Edge& edge : edges.first(in_range > 0 ? edges.size() : 0)) {
    compute(signs, rays.count, [&, edge](int lane) {
      const double sign = signs[lane];
      return passes_beside(edge, {across[lane], along[lane]}) ? -sign : sign;
    });
  }
  compute(found, rays.count, [&](int lane) {
    const double t = found[lane];
    return signs[lane] < 0 ? t : infinity;
  });
}

}  // namespace sdl
