#include "interpreter/blocks/shapes/curves.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "geometry/shapes/lathe.h"
#include "geometry/shapes/ovus.h"
#include "geometry/shapes/prism.h"
#include "geometry/shapes/sphere.h"
#include "geometry/shapes/sphere_sweep.h"
#include "geometry/shapes/surface_of_revolution.h"

namespace sdl {
namespace {

/// How a list of points becomes curves.
template <class Point>
struct SplineKind {
  Keyword keyword;
  std::size_t window;  ///< The points that make one curve.
  std::size_t stride;  ///< From one curve's points to the next's.
  std::size_t start;   ///< The place in the window of the point that the curve starts from.
  Cubic<Point> (*curve)(const Point* window);

  void add_curves(std::span<const Point> points, std::vector<Cubic<Point>>& curves) const {
    for (std::size_t i = 0; i + window <= points.size(); i += stride) curves.push_back(curve(&points[i]));
  }
};

template <class Point>
constexpr SplineKind<Point> linear{Keyword::linear_spline, 2, 1, 0,
                                   [](const Point* p) { return straight_line(p[0], p[1]); }};

template <class Point>
constexpr SplineKind<Point> cubic{Keyword::cubic_spline, 4, 1, 1, catmull_rom<Point>};

constexpr SplineKind<Vec2> outline_kinds[]{
    linear<Vec2>,
    {Keyword::quadratic_spline, 3, 1, 1,
     [](const Vec2* p) {
       return as_cubic(Bezier<Vec2, 2>{p[1], p[1] + (p[2] - p[0]) / 4.0, p[2]});
     }},
    cubic<Vec2>,
    {Keyword::bezier_spline, 4, 4, 0,
     [](const Vec2* p) {
       return Cubic<Vec2>{p[0], p[1], p[2], p[3]};
     }},
};

using Ball = SphereSweep::Ball;

constexpr SplineKind<Ball> sweep_kinds[]{
    linear<Ball>,
    cubic<Ball>,
    {Keyword::b_spline, 4, 1, 1,
     [](const Ball* p) {
       return hermite<Ball>((p[0] + 4.0 * p[1] + p[2]) / 6.0, (p[2] - p[0]) / 2.0,
                            (p[1] + 4.0 * p[2] + p[3]) / 6.0, (p[3] - p[1]) / 2.0);
     }},
};

template <class Point, std::size_t Count>
bool accept_kind(Reader& in, const SplineKind<Point> (&kinds)[Count], SplineKind<Point>& chosen) {
  const auto* const found = std::find_if(
      kinds, kinds + Count, [&](const SplineKind<Point>& kind) { return in.accept(kind.keyword); });
  if (found != kinds + Count) chosen = *found;
  return found != kinds + Count;
}

/// A count, then that many points.
template <class Point, class ReadOne>
std::vector<Point> read_points(Reader& in, const SplineKind<Point>& kind, ReadOne&& read_one) {
  in.skip_comma();
  const Location at = in.location();
  const int declared = in.read_int();
  const auto count = static_cast<std::size_t>(std::max(declared, 0));
  if (count < kind.window) {
    in.fail(at, fmt::format("this spline needs at least {} points, found {}", kind.window, declared));
  }
  if (count % kind.stride != 0) {
    in.fail(at, fmt::format("this spline needs {} points for each segment, found {}", kind.stride, count));
  }
  if (count > limits::spline_points) {
    in.fail(at, fmt::format("a spline has at most {} points, found {}", limits::spline_points, count));
  }
  std::vector<Point> points;
  while (points.size() < count) {
    in.skip_comma();
    if (!in.at_numbers()) in.fail_expected(fmt::format("point {} of {}", points.size() + 1, count));
    points.push_back(read_one());
  }
  in.skip_comma();
  if (in.at_numbers())
    in.fail(in.location(), fmt::format("there are more points than the {} announced", count));
  return points;
}

double checked_size(Reader& in, Location at, double value) {
  if (!(std::abs(value) <= limits::curve_coordinate)) {
    in.fail(at, fmt::format("expected a number within ±{}, found {}", limits::curve_coordinate, value));
  }
  return value;
}

Vec2 read_flat_point(Reader& in) {
  const Location at = in.location();
  const Vec2 point = in.read_uv();
  return {checked_size(in, at, point.x), checked_size(in, at, point.y)};
}

std::vector<Vec2> read_flat_points(Reader& in, const SplineKind<Vec2>& kind) {
  return read_points(in, kind, [&] { return read_flat_point(in); });
}

/// Cuts a prism's points into loops, each of which ends where its starting point comes again.
std::vector<Cubic<Vec2>> loops_of(Reader& in, Location at, const SplineKind<Vec2>& kind,
                                  std::span<Vec2> points) {
  // Points that a scene computes, such as those at 0° and 360°, may differ by round-off.
  double tolerance = 0;
  for (const Vec2& point : points) {
    tolerance = std::max(tolerance, 1e-9 * distance(point, points[0]) + 1e-15 * length(point));
  }
  const std::size_t first_end = kind.start + (kind.stride == 1 ? 1 : kind.stride - 1);
  const std::size_t trailing = kind.window - 1 - first_end;

  std::vector<Cubic<Vec2>> curves;
  while (points.size() >= kind.window) {
    const Vec2 start = points[kind.start];
    std::size_t end = first_end;
    while (end + trailing < points.size() && distance(points[end], start) > tolerance) end += kind.stride;
    if (end + trailing >= points.size()) {
      if (kind.keyword == Keyword::bezier_spline) {
        in.warn(at,
                "the last curve of this prism does not return to its starting point; the prism is left out");
        return {};
      }
      in.warn(at, "the last curve of this prism does not return to its starting point");
      kind.add_curves(points, curves);
      if (kind.keyword == Keyword::linear_spline) curves.push_back(straight_line(points.back(), start));
      break;
    }
    points[end] = start;
    kind.add_curves(points.first(end + trailing + 1), curves);
    points = points.subspan(end + trailing + 1);
  }
  return curves;
}

const Items<bool> open_items{{Keyword::open, [](Reader&, bool& open) { open = true; }}};

}  // namespace

double read_size(Reader& in) {
  in.skip_comma();
  const Location at = in.location();
  return checked_size(in, at, in.read_float());
}

Vec3 read_place(Reader& in) {
  in.skip_comma();
  const Location at = in.location();
  const Vec3 place = in.read_vector();
  return {checked_size(in, at, place.x), checked_size(in, at, place.y), checked_size(in, at, place.z)};
}

Object read_lathe(Reader& in) {
  Block block(in, Keyword::lathe);
  SplineKind<Vec2> kind = linear<Vec2>;
  while (accept_kind(in, outline_kinds, kind)) in.skip_comma();
  std::vector<Cubic<Vec2>> curves;
  kind.add_curves(read_flat_points(in, kind), curves);
  Object object = read_modifiers(block);
  return with_shape(in, block, std::move(object),
                    Lathe{Outline::of(in.arena(), curves, {.mirror_negative_x = true})});
}

Object read_prism(Reader& in) {
  Block block(in, Keyword::prism);
  SplineKind<Vec2> kind = linear<Vec2>;
  Prism prism{};
  for (;; in.skip_comma()) {
    if (in.accept(Keyword::conic_sweep)) {
      prism.conic = true;
    } else if (in.accept(Keyword::linear_sweep)) {
      prism.conic = false;
    } else if (!accept_kind(in, outline_kinds, kind)) {
      break;
    }
  }
  prism.bottom = read_size(in);
  prism.top = read_size(in);
  if (prism.top < prism.bottom) std::swap(prism.bottom, prism.top);
  std::vector<Vec2> points = read_flat_points(in, kind);
  const std::vector<Cubic<Vec2>> curves = loops_of(in, block.location(), kind, points);
  Object object = read_modifiers(block, open_items.into(prism.open));
  if (curves.empty()) return nothing();
  prism.section = Outline::of(in.arena(), curves, {});
  return with_shape(in, block, std::move(object), prism);
}

Object read_sor(Reader& in) {
  Block block(in, Keyword::sor);
  std::vector<Location> places;
  const std::vector<Vec2> points = read_points(in, cubic<Vec2>, [&] {
    places.push_back(in.location());
    return read_flat_point(in);
  });
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i].x < 0) in.fail(places[i], "a radius of a 'sor' cannot be negative");
    if (i < 2) continue;
    if (i + 1 < points.size() && !(points[i].y > points[i - 1].y)) {
      in.fail(places[i], "this point of the 'sor' must be higher than the one before");
    }
    if (points[i].y == points[i - 2].y) {
      in.fail(
          places[i],
          "this point of the 'sor' is level with the last but one, so the slope between them is infinite");
    }
  }
  bool open = false;
  Object object = read_modifiers(block, open_items.into(open));
  return with_shape(in, block, std::move(object), SurfaceOfRevolution::through(in.arena(), points, open));
}

Object read_sphere_sweep(Reader& in) {
  // Hits are exact, so there is nothing for a tolerance to hide.
  static const Items<double> tolerance_items{
      {Keyword::tolerance, [](Reader& reader, double& tolerance) { tolerance = reader.read_float(); }}};

  Block block(in, Keyword::sphere_sweep);
  SplineKind<Ball> kind{};
  if (!accept_kind(in, sweep_kinds, kind)) {
    constexpr Keyword names[]{sweep_kinds[0].keyword, sweep_kinds[1].keyword, sweep_kinds[2].keyword};
    in.fail_expected("'linear_spline', 'cubic_spline' or 'b_spline'", names);
  }
  const std::vector<Ball> balls = read_points(in, kind, [&] {
    const Vec3 centre = read_place(in);
    return Ball(centre, read_size(in));
  });
  std::vector<Cubic<Ball>> paths;
  kind.add_curves(balls, paths);
  double unused = 0;
  Object object = read_modifiers(block, tolerance_items.into(unused));
  return with_shape(in, block, std::move(object), SphereSweep::along(in.arena(), paths));
}

Object read_ovus(Reader& in) {
  struct Sizes {
    std::optional<double> distance;
    std::optional<double> arc_radius;
  };
  static const Items<Sizes> items{
      {Keyword::distance, [](Reader& in, Sizes& s) { s.distance = read_size(in); }},  // 3.8
      {Keyword::radius, [](Reader& in, Sizes& s) { s.arc_radius = read_size(in); }},  // 3.8
      {Keyword::precision, [](Reader& in, Sizes&) { in.read_float(); }},              // 3.8
  };
  Block block(in, Keyword::ovus);
  const double bottom_radius = read_size(in);
  const double top_radius = read_size(in);
  if (bottom_radius < 0 || top_radius < 0)
    in.fail(block.location(), "the radii of an 'ovus' cannot be negative");
  Sizes written;
  Object object = read_modifiers(block, items.into(written));
  const auto at_least = [&](double least, std::string_view name, std::optional<double> size, double usual) {
    if (size && *size < least * (1 - 1e-9))
      in.warn(block.location(),
              fmt::format("the '{}' of this 'ovus' is too small; {:g} is used", name, least));
    return std::max(size.value_or(usual), least);
  };
  const double distance = at_least(bottom_radius, "distance", written.distance, bottom_radius);
  if (top_radius >= bottom_radius + distance) {
    in.warn(block.location(), "this 'ovus' is a sphere, since its top sphere holds its bottom one");
    return with_shape(in, block, std::move(object), Sphere{{0, distance, 0}, top_radius});
  }
  const double arc_radius = at_least((bottom_radius + top_radius + distance) / 2, "radius",
                                     written.arc_radius, 2 * std::max(bottom_radius, top_radius));
  Ovus egg = Ovus::of(bottom_radius, top_radius, distance, arc_radius);
  egg.maps_by_parts = in.version() >= 3.8 || written.distance || written.arc_radius;
  return with_shape(in, block, std::move(object), egg);
}

}  // namespace sdl
