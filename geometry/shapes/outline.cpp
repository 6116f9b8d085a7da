#include "geometry/shapes/outline.h"

#include "core/memory/arena.h"

namespace sdl {
namespace {

Cubic<double> coordinate(const Cubic<Vec2>& curve, int axis) {
  return curve.mapped([axis](const Vec2& point) { return point[axis]; });
}

SDL_KERNEL Box2 box_of(const Outline::Piece& piece) {
  return Box2::between(piece.curve.front(), piece.curve.back());
}

/// The parameters at which a curve must be cut, in rising order and ending with 1.
std::vector<double> cuts_of(const Cubic<Vec2>& curve, bool straight, const Outline::Options& options) {
  std::vector<double> cuts{1};
  const auto cut_at = [&](double u) {
    constexpr double sliver = 1e-9;
    if (u > sliver && u < 1 - sliver) cuts.push_back(u);
  };
  if (options.mirror_negative_x) for_each_root(coordinate(curve, 0), cut_at);
  if (!straight) {
    for (int axis = 0; axis < 2; ++axis) for_each_root(coordinate(curve, axis).derivative(), cut_at);
  }
  std::sort(cuts.begin(), cuts.end());
  return cuts;
}

std::vector<Outline::Piece> cut_into_pieces(std::span<const Cubic<Vec2>> curves,
                                            const Outline::Options& options) {
  std::vector<Outline::Piece> pieces;
  for (std::size_t index = 0; index < curves.size(); ++index) {
    Cubic<Vec2> rest = curves[index];
    const bool straight = is_straight(rest);
    double from = 0;
    for (const double to : cuts_of(rest, straight, options)) {
      Cubic<Vec2> part = rest;
      if (to < 1) {
        const auto parts = rest.split((to - from) / (1 - from));
        part = parts[0];
        rest = parts[1];
      }
      if (options.mirror_negative_x && part.at(0.5).x < 0) {
        part = part.mapped([](const Vec2& point) { return Vec2(-point.x, point.y); });
      }
      const Vec2 share = (static_cast<double>(index) + Vec2(from, to)) / static_cast<double>(curves.size());
      if (part.front() != part.back()) pieces.push_back({part, Vec2f(share), straight});
      from = to;
    }
  }
  return pieces;
}

/// Halves the pieces across the longer side of their box.
void add_nodes(std::span<Outline::Piece> pieces, std::uint32_t first, std::vector<Outline::Node>& nodes) {
  Box2 box;
  for (const Outline::Piece& piece : pieces) box = box.joined(box_of(piece));
  const auto count = static_cast<std::uint32_t>(pieces.size());
  nodes.push_back({box, first, count});
  if (count == 1) return;

  const int axis = box.max.x - box.min.x > box.max.y - box.min.y ? 0 : 1;
  const auto place = [axis](const Outline::Piece& piece) {
    return (piece.curve.front() + piece.curve.back())[axis];
  };
  const std::uint32_t half = count / 2;
  std::nth_element(pieces.begin(), pieces.begin() + half, pieces.end(),
                   [&](const Outline::Piece& a, const Outline::Piece& b) { return place(a) < place(b); });
  add_nodes(pieces.first(half), first, nodes);
  add_nodes(pieces.subspan(half), first + half, nodes);
}

}  // namespace

SDL_KERNEL double Outline::Piece::parameter_at_height(double y) const {
  const double start = curve.front().y - y;
  const double end = curve.back().y - y;
  if ((start < 0) == (end < 0)) return std::abs(start) < std::abs(end) ? 0 : 1;
  return with_curve([y](const auto& path) {
    return only_root(path.mapped([y](const Vec2& point) { return point.y - y; }));
  });
}

Outline Outline::of(Arena& arena, std::span<const Cubic<Vec2>> curves, Options options) {
  std::vector<Outline::Piece> pieces = cut_into_pieces(curves, options);
  std::vector<Node> nodes;
  nodes.reserve(2 * pieces.size());
  if (!pieces.empty()) add_nodes(pieces, 0, nodes);
  return {arena.adopt(std::move(pieces)), arena.adopt(std::move(nodes)), options.fill};
}

SDL_KERNEL bool Outline::contains(const Vec2& point) const {
  int winding = 0;
  // A piece owns its lower end and not its upper, so a point level with a corner counts it once.
  const auto passes = [&](const Box2& box) {
    return (box.min.y <= point.y) & (point.y < box.max.y) & (point.x < box.max.x);
  };
  for_each_piece(passes, [&](std::uint32_t index) {
    const Outline::Piece& piece = pieces[index];
    if (point.x < box_of(piece).min.x || point.x < piece.curve.at(piece.parameter_at_height(point.y)).x) {
      winding += piece.curve.front().y < piece.curve.back().y ? 1 : -1;
    }
  });
  return fill == Fill::EvenOdd ? winding % 2 != 0 : winding != 0;
}

SDL_KERNEL Vec2 Outline::normal_at(std::uint32_t piece, double u) const {
  // A curve may come to a halt at its ends, where it has no direction.
  constexpr double margin = 1e-7;
  u = std::clamp(u, margin, 1 - margin);
  const Cubic<Vec2>& curve = pieces[piece].curve;
  const Vec2 tangent = curve.derivative().at(u);
  const Vec2 normal(tangent.y, -tangent.x);

  // Curves may run either way and cross each other, so only a look to one side tells which is out.
  const Vec2 point = curve.at(u);
  const double step = 1e-9 * distance(curve.front(), curve.back()) + 1e-14 * length(point);
  return contains(point + normal * (step / length(normal))) ? -normal : normal;
}

}  // namespace sdl
