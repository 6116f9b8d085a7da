#include <fmt/format.h>

#include "core/limits.h"
#include "geometry/shapes/bicubic_patch.h"
#include "geometry/shapes/polygon.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/blocks/shapes/meshes.h"
#include "interpreter/provenance.h"

namespace sdl {
namespace {

Vec3 read_point(Reader& in) {
  skip_commas(in);
  return read_vertex(in);
}

int read_steps(Reader& in) {
  const Location at = in.location();
  const int steps = in.read_int();
  if (steps > limits::patch_steps) {
    in.warn(at, fmt::format("a patch is halved at most {} times, not {}", limits::patch_steps, steps));
  }
  return std::clamp(steps, 0, limits::patch_steps);
}

const Items<BicubicPatch> patch_items{
    // The types differ only in when POV-Ray makes the triangles.
    {Keyword::type,
     [](Reader& in, BicubicPatch&) {
       const Location at = in.location();
       const int type = in.read_int();
       if (type < 0) in.fail(at, fmt::format("a patch's type is 0 or 1, found {}", type));
       if (type > 1) in.warn(at, fmt::format("a patch's type is 0 or 1; {} is taken as 1", type));
     }},
    {Keyword::flatness, [](Reader& in, BicubicPatch& patch) { patch.flatness = in.read_float(); }},
    {Keyword::accuracy, [](Reader& in, BicubicPatch&) { in.read_float(); }},
    {Keyword::u_steps, [](Reader& in, BicubicPatch& patch) { patch.u_steps = read_steps(in); }},
    {Keyword::v_steps, [](Reader& in, BicubicPatch& patch) { patch.v_steps = read_steps(in); }},
    {Keyword::uv_vectors,
     [](Reader& in, BicubicPatch& patch) {
       for (Vec2& corner : patch.corner_uvs) {
         skip_commas(in);
         corner = in.read_uv();
       }
     }},
};

/// The first point that is not in the plane of those before it. The whole list must not be coplanar.
std::size_t first_out_of_plane(std::span<const Vec3> points) {
  std::size_t flat = 3;
  std::size_t bent = points.size();
  while (bent - flat > 1) {
    const std::size_t middle = (flat + bent) / 2;
    (Polygon::are_coplanar(points.first(middle)) ? flat : bent) = middle;
  }
  return flat;
}

}  // namespace

Object read_bicubic_patch(Reader& in) {
  Block block(in, Keyword::bicubic_patch);
  BicubicPatch patch;
  while (block.read_item(patch_items.into(patch))) skip_commas(in);
  int count = 0;
  for (BicubicPatch::Curve& row : patch.rows) {
    for (Vec3& point : row) {
      skip_commas(in);
      if (!in.at_numbers()) in.fail_expected(fmt::format("control point {} of the patch's 16", count + 1));
      point = read_point(in);
      ++count;
    }
  }
  Object object = read_modifiers(block);
  const auto edges = in.builder().shared<PatchSeams>().join(patch, object.parent_from_object);
  if (Provenance* const provenance = provenance_of(in)) {
    provenance->points().patch = patch;
    provenance->points().patch_edges = edges;
  }
  return with_mesh(in, block, std::move(object), Mesh::from(in.arena(), patch.tessellate(edges)));
}

Object read_polygon(Reader& in) {
  Block block(in, Keyword::polygon);
  const Location count_location = in.location();
  const int count = in.read_int();
  if (count < 3) in.fail(count_location, fmt::format("a polygon needs at least 3 points, found {}", count));
  std::vector<Vec3> points;
  std::vector<Location> locations;
  for (int i = 0; i < count; ++i) {
    skip_commas(in);
    if (!in.at_numbers()) in.fail_expected(fmt::format("point {} of the polygon's {}", i + 1, count));
    locations.push_back(in.location());
    points.push_back(read_point(in));
  }
  Object object = read_modifiers(block);

  if (!Polygon::are_coplanar(points)) {
    in.warn(locations[first_out_of_plane(points)],
            "this point is not in the plane of those before it; the polygon is left out");
    return nothing();
  }
  const std::optional<Polygon> polygon = Polygon::through(in.arena(), points);
  if (!polygon) {
    in.warn(block.location(), "this polygon is left out: its points lie on a line");
    return nothing();
  }
  if (!Polygon::ends_closed(points)) {
    in.warn(locations.back(), "the polygon's outline does not end at its first point; it is closed here");
  }
  return with_shape(in, block, std::move(object), *polygon);
}

}  // namespace sdl
