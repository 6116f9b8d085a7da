#include "material/patterns/pavement.h"

#include "core/noise/lattice.h"

namespace sdl {
namespace {

using Corner = Pavement::Corner;

SDL_KERNEL int floor_remainder(std::int64_t value, int divisor) {
  return static_cast<int>((value % divisor + divisor) % divisor);
}

/// The walls near the cell that holds a point.
class Walls {
 public:
  SDL_KERNEL Walls(const PavementLayout& layout, const Vec2& cell)
      : layout_(layout),
        column_(static_cast<std::int32_t>(lattice_index(cell.x))),
        row_(static_cast<std::int32_t>(lattice_index(cell.y))) {}

  /// A bit for each edge that leaves a vertex, anticlockwise from edge `first`.
  SDL_KERNEL unsigned around(int right, int up, int first) const {
    const unsigned own = of(right, up), west = of(right - 1, up), south = of(right, up - 1);
    const bool squares = layout_.sides == 4;
    const unsigned bits = squares ? (own & 3) | (west & 1) << 2 | (south & 2) << 2
                                  : (own & 3) | (west & 4) | (west & 1) << 3 | (south & 6) << 3;
    const int edges = squares ? 4 : 6;
    return (bits >> first | bits << (edges - first)) & ((1U << edges) - 1);
  }

 private:
  SDL_KERNEL unsigned of(int right, int up) const {
    const int height = static_cast<int>(layout_.walls.size()) / layout_.width;
    const int row = floor_remainder(row_ + up, height);
    const std::int64_t repeats = (row_ + up - row) / height;
    const int column = floor_remainder(column_ + right - repeats * layout_.shift, layout_.width);
    return layout_.walls[row * layout_.width + column] - '0';
  }

  const PavementLayout& layout_;
  std::int64_t column_;
  std::int64_t row_;
};

/// The length of `away` as a corner of this style measures it.
SDL_KERNEL double square_reach(Corner style, const Vec2& away) {
  return style == Corner::Cut     ? away.x + away.y
         : style == Corner::Round ? length(away)
                                  : std::max(away.x, away.y);
}

SDL_KERNEL double among_squares(const Pavement& pavement, const Vec2& point) {
  const Walls walls(*pavement.layout, floor(point));
  const unsigned at[4] = {walls.around(0, 0, 0), walls.around(1, 0, 1), walls.around(1, 1, 2),
                          walls.around(0, 1, 3)};
  const bool bends_have_a_style = pavement.form != Corner::AsInterior;
  double value = 0;
  Vec2 from_vertex = fract(point);
  for (int vertex = 0; vertex < 4; ++vertex, from_vertex = {from_vertex.y, 1 - from_vertex.x}) {
    const auto is_hollow = [&](int other) { return at[other] != 0 && (at[other] & 3) == 0; };
    const int opposite = (vertex + 2) % 4;
    if (is_hollow(vertex)) {
      if ((at[opposite] & 3) == 3 && bends_have_a_style)
        return std::abs(2 * square_reach(pavement.form, from_vertex) - 1);
      value = std::max(value, 1 - 2 * square_reach(pavement.interior, from_vertex));
    }
    if ((at[vertex] & 1) != 0) value = std::max(value, 1 - 2 * from_vertex.y);
    if ((at[vertex] & 3) == 3 && !is_hollow(opposite) && from_vertex.x < 0.5 && from_vertex.y < 0.5) {
      value = std::max(value, 2 * square_reach(pavement.exterior, 0.5 - from_vertex));
    }
  }
  return value;
}

/// What one vertex of a triangle adds. `own`, `next` and `previous` are the point's barycentric weights.
SDL_KERNEL double near_triangle_vertex(const Pavement& pavement, unsigned walls, double own, double next,
                                       double previous) {
  constexpr double per_bevel = 2 * std::numbers::sqrt3;
  const auto span = [](double a, double b) { return std::sqrt(a * a + a * b + b * b); };
  const auto beside_wall = [&](double along, double away, bool bends) {
    const double straight = 1 - 3 * away;
    if (bends && pavement.form == Corner::Cut) return std::max(straight, 2 - 4 * away - 2 * along);
    if (bends && pavement.form == Corner::Round && own > along) return per_bevel * span(own, along) - 2;
    return straight;
  };
  switch (walls & 3) {
    case 1: return beside_wall(next, previous, (walls & 4) != 0);
    case 2: return beside_wall(previous, next, (walls & 32) != 0);
    case 3:
      if (pavement.exterior == Corner::Round && next < own && previous < own) {
        return per_bevel * span(next - 1.0 / 3, previous - 1.0 / 3);
      }
      return std::max(1 - 3 * std::min(next, previous), pavement.exterior == Corner::Cut ? 3 * own - 1 : 0);
    default:
      if (walls == 0) return 0;
      if (pavement.interior == Corner::Cut) return 1 - 1.5 * (next + previous + std::max(next, previous));
      return 1 - 3 * (pavement.interior == Corner::Round ? span(next, previous) : next + previous);
  }
}

SDL_KERNEL double among_triangles(const Pavement& pavement, const Vec2& point) {
  const double up = point.y * (2 / std::numbers::sqrt3);
  const Vec2 sheared{point.x - up / 2, up};
  const Walls walls(*pavement.layout, floor(sheared));
  const bool upright = fraction(sheared.x) + fraction(sheared.y) < 1;
  const Vec2 p = upright ? fract(sheared) : 1.0 - fract(sheared);
  const double weights[5] = {1 - p.x - p.y, p.x, p.y, 1 - p.x - p.y, p.x};
  double value = 0;
  for (int vertex = 0; vertex < 3; ++vertex) {
    const unsigned around = walls.around((vertex == 1) == upright, (vertex == 2) == upright,
                                         (2 * vertex + (upright ? 0 : 3)) % 6);
    value = std::max(value, near_triangle_vertex(pavement, around, weights[vertex], weights[vertex + 1],
                                                 weights[vertex + 2]));
  }
  return value;
}

}  // namespace

std::span<const PavementLayout> Pavement::variants() const {
  const auto fits = [&](const PavementLayout& other) { return other.sides == sides && other.cells == cells; };
  const PavementLayout* const first =
      std::find_if(std::begin(pavement_layouts), std::end(pavement_layouts), fits);
  return {first, std::find_if_not(first, std::end(pavement_layouts), fits)};
}

SDL_KERNEL double Pavement::value(const Vec3& p, const PatternContext&) const {
  const Vec2 point{p.x, p.z};
  return std::min(1.0, sides == 4 ? among_squares(*this, point) : among_triangles(*this, point));
}

}  // namespace sdl
