#include "material/patterns/tiling.h"

#include "core/memory/arena.h"
#include "material/patterns/tiling_plans.h"

namespace sdl {
namespace {

SDL_KERNEL double cross(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

/// How many of each period lead to a point.
SDL_KERNEL Vec2 in_periods(const Vec2& a, const Vec2& b, const Vec2& point) {
  return Vec2(cross(point, b), cross(a, point)) / cross(a, b);
}

std::vector<PeriodicTiling::Edge> edges_of(const std::vector<Vec2>& corners, const Vec2& shift,
                                           double bevel_width) {
  std::vector<PeriodicTiling::Edge> edges;
  const double winding = cross(corners[1] - corners[0], corners[2] - corners[1]) > 0 ? 1 : -1;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 along = normalize(corners[(i + 1) % corners.size()] - corners[i]);
    const Vec2 inward = winding * Vec2(-along.y, along.x);
    // POV-Ray gives three edges of the dodecagons that lie among triangles a wider bevel.
    const bool wider =
        corners.size() == 12 && bevel_width < 1.0 / 3 && (std::abs(inward.x) > 0.99 || inward.y > 0.99);
    const Vec2 scaled = inward / (wider ? 1.0 / 3 : bevel_width);
    edges.push_back({scaled, -dot(scaled, corners[i] + shift)});
  }
  return edges;
}

constexpr double golden = std::numbers::phi;
constexpr double tenth_turn = pi / 5;

SDL_KERNEL Vec2 heading(double angle) { return {std::cos(angle), std::sin(angle)}; }

/// A Robinson triangle: isosceles, with an angle of 36° or 108° at its apex. All three Penrose tilings are
/// drawn on them. Splitting first the acute ones and then the obtuse ones gives the same kinds again,
/// smaller.
struct Robinson {
  struct Corner {
    Vec2 at;
    int born;  ///< The step that made it. Its age tells which tiles meet there.
  };

  Corner apex;
  Corner left;
  Corner right;
  bool obtuse = false;
  int steps = 0;

  /// Ten triangles around the origin, whose long sides come to `side` after `steps_to_side` steps. The wheel
  /// repeats itself every eight steps, so it can be made as large as a point needs.
  SDL_KERNEL static Robinson containing(const Vec2& point, double side, int steps_to_side, bool mirrored) {
    const double fourth_power = square(square(golden));
    double radius = side * std::pow(golden, steps_to_side / 2);
    for (const double needed = std::min(2 * length(point), 1e18); radius < needed; radius *= fourth_power) {
      steps_to_side += 8;
    }
    const double sector = std::floor(std::atan2(point.y, point.x) / tenth_turn);
    const double swap = (fraction(sector / 2) != 0) != mirrored ? 1 : 0;
    Robinson triangle{{Vec2(0), -1},
                      {radius * heading((sector + swap) * tenth_turn), 0},
                      {radius * heading((sector + 1 - swap) * tenth_turn), 0}};
    while (triangle.steps < steps_to_side) triangle.split_toward(point);
    return triangle;
  }

  SDL_KERNEL void split_toward(const Vec2& point) {
    const bool splits_obtuse = steps++ % 2 == 1;
    if (obtuse != splits_obtuse) return;
    const Corner& from = obtuse ? left : apex;
    const Corner& to = obtuse ? right : left;
    const Corner& across = obtuse ? apex : right;
    const Corner cut{from.at + (to.at - from.at) * (1 / golden), steps};
    const Vec2 line = across.at - cut.at;
    const bool near_start = cross(line, point - cut.at) * cross(line, from.at - cut.at) > 0;
    if (near_start == obtuse) {
      *this = obtuse ? Robinson{left, apex, cut, false, steps} : Robinson{right, cut, left, false, steps};
    } else {
      *this = {cut, right, apex, true, steps};
    }
  }
};

SDL_KERNEL double distance_to_side(const Vec2& point, const Robinson::Corner& from,
                                   const Robinson::Corner& to) {
  return std::abs(cross(normalize(to.at - from.at), point - from.at));
}

constexpr double rhomb_bevel = 0.2915377;
constexpr double kite_bevel = 0.2242152;

SDL_KERNEL double kites_and_darts(const Vec2& point) {
  const Robinson half = Robinson::containing(point, 1, 16, false);
  const double inside = std::min(distance_to_side(point, half.apex, half.right),
                                 distance_to_side(point, half.left, half.right));
  return tile_value(half.obtuse ? 1 : 0, 2, inside / kite_bevel);
}

SDL_KERNEL double rhombs(const Vec2& point) {
  const Robinson half = Robinson::containing(point, golden, 13, true);
  const double inside =
      std::min(distance_to_side(point, half.apex, half.left), distance_to_side(point, half.apex, half.right));
  return tile_value(half.obtuse ? 0 : 1, 2, inside / rhomb_bevel);
}

/// Each corner of a tiling of rhombs lies in one tile: a pentagon (classes 0 to 2), a star, a boat or a
/// diamond.
SDL_KERNEL int class_at(const Robinson& half, const Robinson::Corner& corner) {
  constexpr int of_young[] = {1, 2, 5, 4};
  const int age = half.steps - corner.born;
  return age < 4 ? of_young[age] : age % 4 < 2 ? 0 : 3;
}

SDL_KERNEL double pentagons(const Vec2& point) {
  const double radius = 0.5 / std::sin(tenth_turn);
  const double apothem = 0.5 / std::tan(tenth_turn);
  const Robinson half = Robinson::containing(point, radius * square(golden), 11, true);
  const auto in_tile = [&](const Robinson::Corner& corner, double inside) {
    return tile_value(class_at(half, corner), 6, inside / rhomb_bevel);
  };
  // Seen from the left corner, with the base along x.
  const Vec2 base = normalize(half.right.at - half.left.at);
  const Vec2 p{dot(base, point - half.left.at), std::abs(cross(base, point - half.left.at))};
  const double past_left = dot(p, heading(half.obtuse ? tenth_turn : 2 * tenth_turn)) - apothem;
  if (!half.obtuse) {
    if (past_left > 0) return in_tile(half.apex, past_left);
    return p.x > apothem ? in_tile(half.right, p.x - apothem)
                         : in_tile(half.left, std::min(-past_left, apothem - p.x));
  }
  if (past_left < 0) return in_tile(half.left, -past_left);
  const Vec2 from_apex = p - 2 * apothem * heading(tenth_turn);
  const double past_apex = dot(from_apex, heading(-2 * tenth_turn)) - apothem;
  if (past_apex < 0) return in_tile(half.apex, std::min(past_left, -past_apex));
  // Beside an acute triangle the tile's outline bends inward, and that triangle's edge may be the nearest.
  const double inside_next = -dot(from_apex - radius * heading(-tenth_turn), heading(2 * tenth_turn));
  return in_tile(half.right, class_at(half, half.apex) == 2 ? std::min(past_apex, inside_next) : past_apex);
}

}  // namespace

PeriodicTiling PeriodicTiling::numbered(Arena& arena, int number) {
  static const std::vector<TilingPlan> plans = tiling_plans();
  const TilingPlan& plan = plans[number - 1];
  int classes = 0;
  std::vector<Tile> tiles;
  for (const TilingPlan::Tile& tile : plan.tiles) {
    classes = std::max(classes, tile.tile_class + 1);
    Box3 reach;
    for (const Vec2& corner : tile.corners) reach.add({in_periods(plan.period_a, plan.period_b, corner), 0});
    reach = reach.padded(-1e-9);
    for (double a = std::floor(reach.min.x); a < reach.max.x; ++a) {
      for (double b = std::floor(reach.min.y); b < reach.max.y; ++b) {
        const Vec2 shift = -a * plan.period_a - b * plan.period_b;
        tiles.push_back(
            {tile.tile_class, arena.intern_list(edges_of(tile.corners, shift, plan.bevel_width))});
      }
    }
  }
  return {plan.period_a, plan.period_b, classes, arena.intern_list(std::move(tiles))};
}

SDL_KERNEL double PeriodicTiling::value(const Vec3& p, const PatternContext&) const {
  const Vec2 periods = fract(in_periods(period_a, period_b, {p.x, p.z}));
  const Vec2 point = periods.x * period_a + periods.y * period_b;
  for (const Tile& tile : tiles) {
    double inside = infinity;
    for (const Edge& edge : tile.edges) inside = std::min(inside, dot(edge.inward, point) + edge.offset);
    if (inside > -cell_nudge) return tile_value(tile.tile_class, classes, std::max(inside, cell_nudge));
  }
  return 0;
}

SDL_KERNEL double PenroseTiling::value(const Vec3& p, const PatternContext&) const {
  const Vec2 point{p.x, p.z};
  return tiles == Tiles::Pentagons ? pentagons(point)
         : tiles == Tiles::Rhombs  ? rhombs(point)
                                   : kites_and_darts(point);
}

}  // namespace sdl
