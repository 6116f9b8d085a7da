#include "geometry/shapes/prism.h"

namespace sdl {
namespace {

/// Any other part is a piece of the section.
constexpr std::uint32_t floor_cap = 0xffffffff;
constexpr std::uint32_t roof_cap = 0xfffffffe;

SDL_KERNEL Vec2 from_above(const Vec3& point) { return {point.x, point.z}; }

SDL_KERNEL Vec2 in_section(const Prism& prism, const Vec3& point) {
  return prism.conic ? from_above(point) / point.y : from_above(point);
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

SDL_KERNEL Track track_of(const Prism& prism, const Ray& ray, const Interval& stretch) {
  const Vec3 start = ray.at(stretch.from);
  const Vec3 end = ray.at(stretch.to);
  const Box2 box = Box2::between(in_section(prism, start), in_section(prism, end));
  if (!prism.conic) return {from_above(start), {ray.direction.z, -ray.direction.x}, 0, box};
  const Vec3 plane = cross(start, ray.direction);
  // Level with the apex, the track runs out to infinity and comes back from the other side.
  const bool wraps = !(start.y * end.y > 0);
  return {Vec2(0), from_above(plane), plane.y, wraps ? Box2{Vec2(-infinity), Vec2(infinity)} : box};
}

/// Where the ray meets the wall's straight line through a point of the section.
SDL_KERNEL double distance_to_wall(const Prism& prism, const Ray& ray, const Vec2& point) {
  if (prism.conic) {
    const Vec3 line(point.x, 1, point.y);
    const Vec3 approach = cross(ray.direction, line);
    return -dot(cross(ray.origin, line), approach) / length_squared(approach);
  }
  const Vec2 heading = from_above(ray.direction);
  return dot(point - from_above(ray.origin), heading) / dot(heading, heading);
}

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
  return point.y >= bottom && point.y < top && section.contains(in_section(*this, point));
}

SDL_KERNEL void Prism::for_each_hit(const Ray& ray, HitSink& sink, double label) const {
  const bool rising = !std::signbit(ray.direction.y);
  const double per_height = 1 / ray.direction.y;
  const Interval between_caps{((rising ? bottom : top) - ray.origin.y) * per_height,
                              ((rising ? top : bottom) - ray.origin.y) * per_height};
  const auto offer_cap = [&](double t, std::uint32_t cap) {
    return !open && t > sink.range().from && t < sink.range().to &&
           section.contains(in_section(*this, ray.at(t))) && sink.offer(t, cap, {0, label});
  };
  if (offer_cap(between_caps.from, rising ? floor_cap : roof_cap)) return;

  const Box3 box = bounds();
  const Interval stretch = box.padded(1e-7 * max_component(box.size())).clip(ray, sink.range());
  if (stretch.empty()) return;
  const Track track = track_of(*this, ray, stretch);
  section.for_each_piece(
      [&](const Box2& part) { return track.meets(part); },
      [&](std::uint32_t piece) {
        section.pieces[piece].with_curve([&](const auto& curve) {
          for_each_root(curve.mapped([&](const Vec2& point) { return track.side_of(point); }), [&](double u) {
            const double t = distance_to_wall(*this, ray, curve.at(u));
            if (!(t < between_caps.from || t > between_caps.to)) sink.offer(t, piece, {u, label});
          });
        });
      });
  offer_cap(between_caps.to, rising ? roof_cap : floor_cap);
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
