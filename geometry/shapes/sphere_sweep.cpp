#include "geometry/shapes/sphere_sweep.h"

#include "core/memory/arena.h"
#include "geometry/bvh/traverse.h"

// A ray passes through each ball of a path along a chord, or misses it. The chords of a run of balls that it
// does not miss join into one stretch, so the sweep's surface is found by taking the least and the greatest
// of their ends. Unlike the roots of the envelope's equation, those cannot be spurious or go missing.
namespace sdl {
namespace {

using Ball = SphereSweep::Ball;
using Piece = SphereSweep::Piece;

/// Cuts a path until each part turns so little that a ray's chords have a single nearest end along it.
void add_pieces(const Cubic<Ball>& path, int cuts_left, std::vector<Piece>& pieces) {
  constexpr double least_cosine = 0.985;
  const Ball chord = path.back() - path.front();
  bool bends = false;
  for (const Ball& velocity : path.derivative().points) {
    bends = bends || dot(velocity, chord) <= least_cosine * length(velocity) * length(chord);
  }
  const bool straight = is_straight(path);
  if (straight || !bends || cuts_left == 0) {
    pieces.push_back({path, straight});
    return;
  }
  for (const Cubic<Ball>& half : path.split(0.5)) add_pieces(half, cuts_left - 1, pieces);
}

Box3 box_of(const Piece& piece) {
  Box3 box;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double radius_sign : {-1.0, 1.0}) {
      const auto farthest = [&](double way) {
        return highest(
            piece.path.mapped([&](const Ball& ball) { return way * ball[axis] + radius_sign * ball.w; }));
      };
      box.min[axis] = std::min(box.min[axis], -farthest(-1));
      box.max[axis] = std::max(box.max[axis], farthest(1));
    }
  }
  return box;
}

/// The squared radius less the squared distance from the origin, as a bilinear form.
SDL_CONSTANT auto spare_room = [](const auto& a, const auto& b) {
  constexpr int radius = std::decay_t<decltype(a)>::length() - 1;
  double room = a[radius] * b[radius];
  for (int axis = 0; axis < radius; ++axis) room -= a[axis] * b[axis];
  return room;
};

/// Where a ray enters or leaves a piece.
struct Crossing {
  double distance;
  double u;
  std::uint32_t piece;
};

/// The chords that a ray cuts through the balls of one piece: `middle` ± √`half_squared`.
template <int Degree>
struct Chords {
  PowerSeries<Degree> middle;
  PowerSeries<2 * Degree> half_squared;
  std::uint32_t piece;

  /// The outermost end among a run of chords: the nearest if `way` is −1, the farthest if it is 1.
  SDL_KERNEL Crossing outermost(const Interval& run, double way) const {
    const auto end_at = [&](double u) {
      const double half = std::sqrt(std::max(half_squared.about(u).terms[0], 0.0));
      return Crossing{middle.about(u).terms[0] + way * half, u, piece};
    };
    const auto outward = [&](double u) { return outward_motion(u, way); };
    const bool starts_outward = outward(run.from).value > 0;
    const bool ends_inward = outward(run.to).value < 0;
    if (starts_outward && ends_inward) {
      return end_at(root_between(run.from, run.to, false, first_guess(run, way), outward));
    }
    const Crossing first = end_at(run.from);
    const Crossing last = end_at(run.to);
    return way * first.distance > way * last.distance ? first : last;
  }

 private:
  /// How fast a chord's end moves outward, times the chord's length, which keeps it finite.
  SDL_KERNEL ValueAndSlope outward_motion(double u, double way) const {
    const auto room = half_squared.about(u).terms;
    const auto centre = middle.about(u).terms;
    const double half = std::sqrt(std::max(room[0], 1e-200));
    double slope = 2 * room[2] + way * centre[1] * room[1] / half;
    if constexpr (Degree > 1) slope += 4 * way * centre[2] * half;
    return {room[1] + 2 * way * centre[1] * half, slope};
  }

  /// Exact for a cone, whose chords fill an ellipse.
  SDL_KERNEL double first_guess(const Interval& run, double way) const {
    const double u = 0.5 * (run.from + run.to);
    const auto room = half_squared.about(u).terms;
    const double speed = middle.about(u).terms[1];
    const double half = std::sqrt((square(room[1]) / 4 - room[0] * room[2]) / (square(speed) - room[2]));
    const double guess = u - (room[1] / 2 + way * speed * half) / room[2];
    return guess > run.from && guess < run.to ? guess : u;
  }
};

/// Looks along a ray from a point: for the farthest exit from the pieces that hold the point or, if none
/// does, for the nearest entry. Distances are in the sweep's units.
class Lookout {
 public:
  SDL_KERNEL Lookout(const SphereSweep& sweep, const Vec3& origin, const Frame& frame, const Interval& range)
      : origin_(origin), frame_(frame), range_(range), found_{range.from, 0, 0} {
    for_each_leaf_on_ray(sweep.tree, {origin, frame.normal}, range_,
                         [&](std::uint32_t first, std::uint32_t count) {
                           for (std::uint32_t i = first; i < first + count; ++i) {
                             const Piece& piece = sweep.pieces[i];
                             piece.straight ? look_at(piece.path.chord(), i) : look_at(piece.path, i);
                           }
                         });
  }

  SDL_KERNEL bool inside() const { return inside_; }
  /// At the start of the range if nothing lies ahead.
  SDL_KERNEL const Crossing& found() const { return found_; }

 private:
  template <int Degree>
  SDL_KERNEL void look_at(const Bezier<Ball, Degree>& path, std::uint32_t piece) {
    const auto half_squared = squared(path.mapped([&](const Ball& ball) {
      const Vec3 centre = Vec3(ball) - origin_;
      return Vec3(dot(centre, frame_.tangent), dot(centre, frame_.bitangent), ball.w);
    }),
                                      spare_room);
    const auto look_at_run = [&](const Interval& run) {
      const auto middle =
          path.mapped([&](const Ball& ball) { return dot(Vec3(ball) - origin_, frame_.normal); });
      consider(
          Chords<Degree>{PowerSeries<Degree>::of(middle), PowerSeries<2 * Degree>::of(half_squared), piece},
          run);
    };
    bool in_run = half_squared.front() >= 0;
    double start = 0;
    for_each_root(half_squared, [&](double u) {
      if (in_run) look_at_run({start, u});
      in_run = !in_run;
      start = u;
    });
    if (in_run) look_at_run({start, 1});
  }

  template <int Degree>
  SDL_KERNEL void consider(const Chords<Degree>& chords, const Interval& run) {
    const Crossing entry = chords.outermost(run, -1);
    if (entry.distance > range_.from) {
      if (entry.distance >= range_.to) return;
      found_ = entry;
      range_.to = entry.distance;
      return;
    }
    const Crossing exit = chords.outermost(run, 1);
    if (!(exit.distance > (inside_ ? found_.distance : range_.from))) return;
    found_ = exit;
    inside_ = true;
    range_.to = range_.from;
  }

  const Vec3& origin_;
  const Frame& frame_;
  Interval range_;
  Crossing found_;
  bool inside_ = false;
};

}  // namespace

SphereSweep SphereSweep::along(Arena& arena, std::span<const Cubic<Ball>> paths) {
  constexpr int most_cuts = 7;
  std::vector<Piece> pieces;
  for (const Cubic<Ball>& path : paths) add_pieces(path, most_cuts, pieces);
  std::vector<Box3> boxes;
  boxes.reserve(pieces.size());
  Box3 extent;
  for (const Piece& piece : pieces) extent.add(boxes.emplace_back(box_of(piece)));
  const BuiltBvh built = build_bvh(arena, pieces.size(), [&](std::size_t i) { return boxes[i]; });
  return {arena.adopt(in_tree_order(pieces, built.order)), built.tree, extent};
}

SDL_KERNEL bool SphereSweep::contains(const Vec3& point) const {
  return any_leaf_at(tree, point, [&](std::uint32_t first, std::uint32_t count) {
    return std::any_of(&pieces[first], &pieces[first] + count, [&](const Piece& piece) {
      const auto room =
          squared(piece.path.mapped([&](const Ball& ball) { return ball - Ball(point, 0); }), spare_room);
      return room.front() > 0 || any_root(room, [](double) { return true; });
    });
  });
}

SDL_KERNEL void SphereSweep::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Interval stretch = tree.bounds.clip(ray, sink.range());
  if (stretch.empty()) return;
  const double speed = length(ray.direction);
  const Vec3 origin = ray.at(stretch.from);
  const Frame frame = Frame::around(ray.direction / speed);
  const double end = (stretch.to - stretch.from) * speed;
  const auto offer = [&](const Crossing& crossing) {
    return sink.offer(stretch.from + crossing.distance / speed, crossing.piece, {crossing.u, 0});
  };

  Crossing here{};
  bool was_inside = false;
  while (here.distance < end) {
    const Lookout ahead(*this, origin, frame, {here.distance, end});
    if (!ahead.inside()) {
      if (was_inside && offer(here)) return;
      if (ahead.found().distance == here.distance || offer(ahead.found())) return;
    }
    was_inside = ahead.inside();
    here = ahead.found();
  }
}

SDL_KERNEL Surface SphereSweep::surface_at(const Vec3& point, const Hit& hit) const {
  return {point - Vec3(pieces[hit.part].path.at(hit.local.x))};
}

}  // namespace sdl
