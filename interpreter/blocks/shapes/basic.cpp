#include <fmt/format.h>

#include "geometry/shapes/box.h"
#include "geometry/shapes/cone.h"
#include "geometry/shapes/lemon.h"
#include "geometry/shapes/quadric.h"
#include "geometry/shapes/sphere.h"
#include "geometry/shapes/spindle_torus.h"
#include "geometry/shapes/triangle.h"
#include "interpreter/blocks/shapes/readers.h"
#include "interpreter/provenance.h"

namespace sdl {
namespace {

double next_float(Reader& in) {
  const double value = in.read_float();
  in.skip_comma();
  return value;
}

Vec3 next_vector(Reader& in) {
  const Vec3 value = in.read_vector();
  in.skip_comma();
  return value;
}

Vec3 next_corner(Reader& in) {
  const Vec3 corner = read_vertex(in);
  in.skip_comma();
  return corner;
}

Vec3 next_normal(Reader& in) {
  const Location at = in.location();
  const Vec3 normal = unit_or(next_vector(in), Vec3(0));
  if (normal == Vec3(0)) in.fail(at, "this normal has no length");
  return normal;
}

/// With an `arc_radius`, it is a lemon.
Object finish_cone(Reader& in, Block& block, const Vec3& base, double base_radius, const Vec3& cap,
                   double cap_radius, std::optional<double> arc_radius = std::nullopt) {
  static const Items<bool> items{{Keyword::open, [](Reader&, bool& open) { open = true; }}};
  bool open = false;
  Object object = read_modifiers(block, items.into(open));
  const double height = length(cap - base);
  if (height == 0) {
    in.warn(block.location(), "both ends are at the same point, so the shape is left out");
    return nothing();
  }
  const Cone cone{base, (cap - base) / height, height, base_radius, (cap_radius - base_radius) / height,
                  open};
  if (!arc_radius) return with_shape(in, block, std::move(object), cone);
  const double least = Lemon::least_arc_radius(cone);
  if (*arc_radius < least * (1 - 1e-9))
    in.warn(block.location(),
            fmt::format("the arc of this 'lemon' is too tight; its radius is raised to {:g}", least));
  // Any flatter, and round-off would outweigh the bulge.
  return with_shape(in, block, std::move(object),
                    Lemon::around(cone, std::clamp(*arc_radius, least, 1e7 * least)));
}

}  // namespace

Object read_sphere(Reader& in) {
  Block block(in, Keyword::sphere);
  const Sphere sphere{next_vector(in), std::abs(next_float(in))};
  return with_shape(in, block, read_modifiers(block), sphere);
}

Object read_box(Reader& in) {
  Block block(in, Keyword::box);
  Box box;
  box.extent.add(next_vector(in));
  box.extent.add(next_vector(in));
  return with_shape(in, block, read_modifiers(block), box);
}

Object read_cylinder(Reader& in) {
  Block block(in, Keyword::cylinder);
  const Vec3 base = next_vector(in);
  const Vec3 cap = next_vector(in);
  const double radius = next_float(in);
  return finish_cone(in, block, base, radius, cap, radius);
}

Object read_cone(Reader& in) {
  Block block(in, Keyword::cone);
  const Vec3 base = next_vector(in);
  const double base_radius = next_float(in);
  const Vec3 cap = next_vector(in);
  const double cap_radius = next_float(in);
  return finish_cone(in, block, base, base_radius, cap, cap_radius);
}

Object read_lemon(Reader& in) {
  Block block(in, Keyword::lemon);
  const Vec3 base = next_vector(in);
  const double base_radius = next_float(in);
  const Vec3 cap = next_vector(in);
  const double cap_radius = next_float(in);
  if (base_radius < 0 || cap_radius < 0)
    in.fail(block.location(), "the radii of a 'lemon' cannot be negative");
  return finish_cone(in, block, base, base_radius, cap, cap_radius, next_float(in));
}

Object read_plane(Reader& in) {
  Block block(in, Keyword::plane);
  const Plane plane{next_normal(in), next_float(in)};
  return with_shape(in, block, read_modifiers(block), plane);
}

Object read_disc(Reader& in) {
  Block block(in, Keyword::disc);
  const Vec3 centre = next_vector(in);
  const Vec3 normal = unit_or(next_vector(in), Vec3(0));
  const Disc disc{centre, normal, std::abs(next_float(in)), in.at_numbers() ? next_float(in) : 0};
  Object object = read_modifiers(block);
  if (normal != Vec3(0)) return with_shape(in, block, std::move(object), disc);
  in.warn(block.location(), "this disc's normal has no length, so the disc is left out");
  return nothing();
}

Object read_torus(Reader& in) {
  using Overlap = SpindleTorus::Overlap;
  using Written = std::optional<Overlap>;
  static const Items<Written> items{
      {Keyword::union_, [](Reader&, Written& w) { w = Overlap::Union; }},               // 3.8
      {Keyword::merge, [](Reader&, Written& w) { w = Overlap::Merge; }},                // 3.8
      {Keyword::difference, [](Reader&, Written& w) { w = Overlap::Difference; }},      // 3.8
      {Keyword::intersection, [](Reader&, Written& w) { w = Overlap::Intersection; }},  // 3.8
  };
  Block block(in, Keyword::torus);
  const Torus torus{std::abs(next_float(in)), std::abs(next_float(in))};
  // Before 3.8, a spindle was shaded with the normals of the outer surface.
  Written overlap = in.version() >= 3.8 ? Written(Overlap::Union) : std::nullopt;
  Object object = read_modifiers(block, items.into(overlap));
  if (overlap && torus.minor_radius > torus.major_radius)
    return with_shape(in, block, std::move(object), SpindleTorus{torus, *overlap});
  if (overlap != Overlap::Intersection) return with_shape(in, block, std::move(object), torus);
  in.warn(block.location(), "this torus does not overlap itself, so its 'intersection' is empty");
  return nothing();
}

Object read_quadric(Reader& in) {
  Block block(in, Keyword::quadric);
  const Quadric quadric{next_vector(in), next_vector(in), next_vector(in), next_float(in)};
  return with_shape(in, block, read_modifiers(block), quadric);
}

Object read_triangle(Reader& in) {
  Block block(in, Keyword::triangle);
  const Triangle triangle{{next_corner(in), next_corner(in), next_corner(in)}};
  return with_shape(in, block, read_modifiers(block), triangle);
}

Object read_smooth_triangle(Reader& in) {
  Block block(in, Keyword::smooth_triangle);
  Triangle triangle;
  for (int i = 0; i < 3; ++i) {
    triangle.corners[i] = next_corner(in);
    triangle.normals[i] = unit_or(next_vector(in), Vec3(0));
  }
  return with_shape(in, block, read_modifiers(block), triangle);
}

}  // namespace sdl
