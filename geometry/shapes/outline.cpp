#include "geometry/shapes/outline.h"

#include "core/memory/arena.h"
#include "geometry/shapes/lane_roots.h"

namespace sdl {
namespace {

Cubic<double> coordinate(const Cubic<Vec2>& curve, int axis) {
  return curve.mapped([axis](const Vec2& point) { return point[axis]; });
}

/// Whether curves in the box may pass to the right of a point. A piece owns its lower end and not its upper,
/// so a point level with a corner counts it once.
SDL_KERNEL bool passes_beside(const Box2& box, const Vec2& point) {
  return (box.min.y <= point.y) & (point.y < box.max.y) & (point.x < box.max.x);
}

SDL_KERNEL int winding_of(const Outline::Piece& piece) {
  return piece.curve.front().y < piece.curve.back().y ? 1 : -1;
}

SDL_KERNEL bool winds_round(const Outline::Piece& piece, const Vec2& point) {
  return point.x < piece.box().min.x || point.x < piece.curve.at(piece.parameter_at_height(point.y)).x;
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
    const std::uint8_t degree = is_straight(rest) ? 1 : is_parabola(rest) ? 2 : 3;
    double from = 0;
    for (const double to : cuts_of(rest, degree == 1, options)) {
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
      if (part.front() != part.back()) pieces.push_back({part, Vec2f(share), degree});
      from = to;
    }
  }
  return pieces;
}

Box2 box_of(std::span<const Outline::Piece> pieces) {
  Box2 box;
  for (const Outline::Piece& piece : pieces) box = box.joined(piece.box());
  return box;
}

/// Cuts the pieces across the longer side of their box, until each part has at most `most`.
void divide(std::span<Outline::Piece> pieces, std::size_t most,
            std::vector<std::span<Outline::Piece>>& parts) {
  if (pieces.size() <= most) return parts.push_back(pieces);
  const Box2 box = box_of(pieces);
  const int axis = box.max.x - box.min.x > box.max.y - box.min.y ? 0 : 1;
  const auto place = [axis](const Outline::Piece& piece) {
    return (piece.curve.front() + piece.curve.back())[axis];
  };
  const std::size_t half = (pieces.size() + most - 1) / most / 2 * most;
  std::nth_element(pieces.begin(), pieces.begin() + static_cast<std::ptrdiff_t>(half), pieces.end(),
                   [&](const Outline::Piece& a, const Outline::Piece& b) { return place(a) < place(b); });
  divide(pieces.first(half), most, parts);
  divide(pieces.subspan(half), most, parts);
}

/// Returns the node's index. `first` is that of the first piece.
std::int32_t add_node(std::span<Outline::Piece> pieces, std::int32_t first,
                      std::vector<Outline::Node>& nodes) {
  std::size_t most = 1;
  while (most * Outline::Node::width < pieces.size()) most *= Outline::Node::width;
  std::vector<std::span<Outline::Piece>> parts;
  divide(pieces, most, parts);
  const auto index = static_cast<std::int32_t>(nodes.size());
  Outline::Node node = nodes.emplace_back();
  for (const std::span<Outline::Piece> part : parts) {
    const Box2 box = box_of(part);
    for (int axis = 0; axis < 2; ++axis) {
      node.sides[axis][node.count] = box.min[axis];
      node.sides[axis + 2][node.count] = box.max[axis];
    }
    node.children[node.count++] = part.size() == 1 ? ~first : add_node(part, first, nodes);
    first += static_cast<std::int32_t>(part.size());
  }
  nodes[index] = node;
  return index;
}

/// The heights at which a curve ends and no other begins, in rising order.
std::vector<double> loose_heights(std::span<const Outline::Piece> pieces) {
  std::vector<std::pair<double, double>> ends;
  for (const Outline::Piece& piece : pieces) {
    for (const Vec2& end : {piece.curve.front(), piece.curve.back()}) ends.emplace_back(end.y, end.x);
  }
  std::sort(ends.begin(), ends.end());
  std::vector<double> heights;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    i + 1 < ends.size() && ends[i] == ends[i + 1] ? void(++i) : heights.push_back(ends[i].first);
  }
  return heights;
}

/// Whether other pieces come near one only at its ends.
bool stands_alone(const Outline& outline, std::uint32_t index) {
  const Outline::Piece& piece = outline.pieces[index];
  const Box2 own = piece.box();
  bool is_alone = true;
  outline.for_each_piece([&](const Box2& box) { return box.meets(own) & is_alone; },
                         [&](std::uint32_t number) {
                           const Cubic<Vec2>& other = outline.pieces[number].curve;
                           const Box2 box = outline.pieces[number].box();
                           const bool joins =
                               other.front() == piece.curve.back() || other.back() == piece.curve.front();
                           const bool overlaps = box.min.x < own.max.x && box.max.x > own.min.x &&
                                                 box.min.y < own.max.y && box.max.y > own.min.y;
                           is_alone = is_alone && (number == index || (joins && !overlaps));
                         });
  return is_alone;
}

SDL_KERNEL Vec2 right_of(const Cubic<Vec2>& curve, double u) {
  const Vec2 tangent = curve.derivative().at(u);
  return {tangent.y, -tangent.x};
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
  if (!pieces.empty()) add_node(pieces, 0, nodes);
  const Outline outline{pieces, nodes, options.fill, box_of(pieces)};
  // Each look to one side may pass all the pieces.
  constexpr std::size_t most_to_look_at = 2000;
  if (pieces.size() <= most_to_look_at) {
    const std::vector<double> loose = loose_heights(pieces);
    for (std::uint32_t index = 0; index < pieces.size(); ++index) {
      const Box2 box = pieces[index].box();
      const auto above = std::upper_bound(loose.begin(), loose.end(), box.min.y);
      if ((above != loose.end() && *above < box.max.y) || !stands_alone(outline, index)) continue;
      pieces[index].outside =
          dot(outline.normal_at(index, 0.5), right_of(pieces[index].curve, 0.5)) > 0 ? 1 : -1;
    }
  }
  return {arena.adopt(std::move(pieces)), arena.adopt(std::move(nodes)), options.fill, outline.extent};
}

SDL_KERNEL bool Outline::contains(const Vec2& point) const {
  int winding = 0;
  for_each_piece([&](const Box2& box) { return passes_beside(box, point); },
                 [&](std::uint32_t index) {
                   if (winds_round(pieces[index], point)) winding += winding_of(pieces[index]);
                 });
  return fill == Fill::EvenOdd ? winding % 2 != 0 : winding != 0;
}

[[gnu::flatten]] void Outline::find_inside(const Packet<Vec2>& points, int count,
                                           Packet<double>& flags) const {
  Packet<double> windings;
  sdl::fill(windings, count, 0);
  Box2 rightward = box_around(points, count);
  rightward.max.x = infinity;
  for_each_piece(
      [&](const Box2& box) { return box.meets(rightward); },
      [&](std::uint32_t index) {
        const Piece& piece = pieces[index];
        const Box2 box = piece.box();
        const double winding = winding_of(piece);
        Packet<double> doubts;  // 1 within the box, until the side of the curve is known.
        const int doubtful = count_lanes(count, [&, box, winding](int lane) {
          const bool passes = passes_beside(box, points[lane]);
          windings.set(lane, windings[lane] + ((passes & (points.x[lane] < box.min.x)) ? winding : 0));
          doubts.set(lane, (passes & (points.x[lane] >= box.min.x)) ? 1 : 0);
          return doubts[lane] != 0;
        });
        if (doubtful == 0) return;
        piece.with_curve([&]<int Degree>(const Bezier<Vec2, Degree> curve) {
          const auto heights = [&](int lane) {
            return curve.mapped([&](const Vec2& point) { return point.y - points.y[lane]; });
          };
          LaneRoots<Degree>(count, heights, [&](int lane) { return doubts[lane] != 0; })
              .find(
                  [&](const Packet<double>& roots) {
                    for_each_lane(count, [&, winding, across = curve.mapped([](const Vec2& point) {
                                    return point.x;
                                  })](int lane) {
                      const double u = roots[lane], doubt = doubts[lane];
                      windings.set(lane,
                                   windings[lane] + (points.x[lane] < across.at(u) ? doubt * winding : 0));
                      doubts.set(lane, u == u ? 0 : doubt);
                    });
                  },
                  [](int) {});
        });
        for (const int lane : LaneList::where(count, [&](int lane) { return doubts[lane] != 0; }))
          windings.set(lane, windings[lane] + (winds_round(piece, points[lane]) ? winding : 0));
      });
  compute(flags, count, [&, period = fill == Fill::EvenOdd ? 2.0 : 0.0](int lane) {
    return windings[lane] != period * std::floor(0.5 * windings[lane]) ? 1.0 : 0.0;
  });
}

SDL_KERNEL Vec2 Outline::normal_at(std::uint32_t piece, double u) const {
  // A curve may come to a halt at its ends, where it has no direction.
  constexpr double margin = 1e-7;
  u = std::clamp(u, margin, 1 - margin);
  const Cubic<Vec2>& curve = pieces[piece].curve;
  const Vec2 normal = right_of(curve, u);
  if (const double outside = pieces[piece].outside; outside != 0) return outside * normal;

  // Curves may run either way and cross each other, so only a look to one side tells which is out.
  const Vec2 point = curve.at(u);
  const double step = 1e-9 * distance(curve.front(), curve.back()) + 1e-14 * length(point);
  return contains(point + normal * (step / length(normal))) ? -normal : normal;
}

}  // namespace sdl
