#include "geometry/shapes/superellipsoid.h"

#include "core/math/exponential.h"
#include "core/math/power.h"
#include "geometry/shapes/crossing.h"
#include "geometry/shapes/side_by_side.h"

namespace sdl {
namespace {

/// (|a|^p + |b|^p)^(1/p), and its derivatives. Dividing by the larger keeps high powers in range.
struct Norm {
  double value = 0;
  Vec2 slope{0};

  template <class Power>
  SDL_KERNEL [[gnu::always_inline]] Norm(double a, double b, double p, Power power) {
    const bool first_is_large = std::abs(a) >= std::abs(b);
    const double large = first_is_large ? std::abs(a) : std::abs(b);
    const double ratio = (first_is_large ? std::abs(b) : std::abs(a)) / large;
    const double share = power(ratio > 0 ? ratio : 0, p);
    const double growth = power(1 + share, 1 / p);
    value = large * growth;
    const double large_slope = large > 0 ? growth / (1 + share) : 0;
    const double small_slope = ratio > 0 ? large_slope * share / ratio : 0;
    slope = {std::copysign(first_is_large ? large_slope : small_slope, a),
             std::copysign(first_is_large ? small_slope : large_slope, b)};
  }
};

/// By how much the shape must be enlarged to reach a point. Unlike the shape's own equation this is nearly
/// straight along a ray, whatever the exponents.
struct Gauge {
  double excess;  ///< Zero on the surface.
  Vec3 gradient;

  SDL_LARGE_KERNEL Gauge(const Superellipsoid& shape, const Vec3& point)
      : Gauge(shape, point,
              [](double base, double exponent) { return base == 1 ? 1 : raised(base, exponent); }) {}

  template <class Power>
  SDL_KERNEL [[gnu::always_inline]] Gauge(const Superellipsoid& shape, const Vec3& point, Power power) {
    const Norm ring(point.x, point.y, shape.around, power);
    const Norm whole(ring.value, point.z, shape.along, power);
    excess = whole.value - 1;
    gradient = {whole.slope.x * ring.slope, whole.slope.y};
  }
};

/// A step of Newton's method from outside, which cannot overshoot on a convex shape.
struct NewtonStep {
  double t;
  bool is_lost;  ///< The ray meets nothing before `limit`.
  bool has_arrived;

  SDL_KERNEL [[gnu::always_inline]] NewtonStep(const Gauge& gauge, const Vec3& direction, double from,
                                               double limit) {
    const bool is_there = gauge.excess < 1e-12;
    const double step = -gauge.excess / dot(gauge.gradient, direction);
    const double way = limit - from;
    t = is_there ? from : from + step;
    is_lost = !is_there & !((step * way > 0) & (std::abs(step) <= std::abs(way)));
    has_arrived = !is_lost & (gauge.excess < 1e-8);
  }
};

/// Goes from `t`, which is outside, toward `limit`; NaN if it meets nothing.
SDL_KERNEL double approach(const Superellipsoid& shape, const Ray& ray, double t, double limit) {
  for (int turn = 0; turn < 50; ++turn) {
    const NewtonStep step(Gauge(shape, ray.at(t)), ray.direction, t, limit);
    if (step.has_arrived) return step.t;
    if (step.is_lost) break;
    t = step.t;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

SDL_KERNEL Interval span_in_cube(const Ray& ray) {
  return Box3::around(Vec3(0), Vec3(1 + 1e-6)).clip(ray, {-infinity, infinity});
}

SDL_KERNEL void hit_convex(const Superellipsoid& shape, const Ray& ray, const Interval& span, HitSink& sink) {
  const double from = std::max(span.from, sink.range().from);
  if (from == span.from || !shape.contains(ray.at(from))) {
    const double entry = approach(shape, ray, from, std::min(span.to, sink.range().to));
    if (std::isnan(entry) || sink.offer(entry)) return;
  }
  sink.offer(approach(shape, ray, span.to, from));
}

/// Takes a ray through the octants of a shape that is not convex, a point at a time (side_by_side.h). In
/// each, the gauge grows with each coordinate's magnitude, which bounds it along a piece; other pieces are
/// halved.
class PinchedSearch {
 public:
  SDL_KERNEL void begin(const Superellipsoid& shape, const Ray& ray, const Interval& stretch) {
    origin_ = ray.origin, direction_ = ray.direction;
    is_concave_ = shape.around <= 1 && shape.along <= 1;
    end_ = stretch.to;
    waiting_count_ = 0;
    found = infinity;
    ask(Stage::Start, stretch.from);
  }

  SDL_KERNEL Vec3 point() const { return point_; }

  SDL_KERNEL bool take(double excess) {
    switch (stage_) {
      case Stage::Start: piece_.end = {t_, excess}; return pass();
      case Stage::OctantEnd: piece_ = {{t_, excess}, most_halvings}; break;
      case Stage::Bound: return (excess < 0) == (from_.value < 0) ? pass() : halve();
      case Stage::Middle:
        --piece_.halvings_left;
        waiting_[waiting_count_++] = piece_;
        piece_.end = {t_, excess};
        break;
      case Stage::Refine: bracket_ = bracket_.with({t_, excess}); return refine();
    }
    return examine();
  }

  /// Goes on beyond the piece at hand, or the crossing just found. False if nothing is left.
  SDL_KERNEL bool pass() {
    found = infinity;
    from_ = piece_.end;
    if (waiting_count_ > 0) {
      piece_ = waiting_[--waiting_count_];
      return examine();
    }
    double next = end_;
    for (int axis = 0; axis < 3; ++axis) {
      const double plane = -component(origin_, axis) / component(direction_, axis);
      if (plane > from_.t) next = std::min(next, plane);
    }
    return from_.t < end_ && ask(Stage::OctantEnd, next);
  }

  double found;

 private:
  static constexpr int most_halvings = 7;
  enum class Stage : std::uint8_t { Start, OctantEnd, Bound, Middle, Refine };

  struct Piece {
    RaySample end;
    int halvings_left;
  };

  SDL_KERNEL Vec3 at(double t) const { return origin_ + t * direction_; }

  SDL_KERNEL bool ask(Stage stage, double t) {
    stage_ = stage;
    t_ = t;
    point_ = at(t);
    return true;
  }

  SDL_KERNEL bool halve() { return ask(Stage::Middle, 0.5 * (from_.t + piece_.end.t)); }

  SDL_KERNEL bool examine() {
    const bool is_inside = from_.value < 0;
    if (is_inside != (piece_.end.value < 0)) {
      if (piece_.halvings_left > 4) return halve();
      bracket_ = {from_, piece_.end};
      turn_ = 0;
      tolerance_ = 1e-10 * std::min(1 / length(direction_), piece_.end.t);
      return refine();
    }
    // A concave gauge is least at an end.
    if (piece_.halvings_left <= 0 || (is_concave_ && !is_inside)) return pass();
    const Vec3 a = abs(at(from_.t)), b = abs(at(piece_.end.t));
    stage_ = Stage::Bound;
    point_ = is_inside ? max(a, b) : min(a, b);
    return true;
  }

  SDL_KERNEL bool refine() {
    if (!bracket_.is_settled(tolerance_, turn_))
      return ask(Stage::Refine, bracket_.next_on_turn(tolerance_, turn_++));
    found = bracket_.not_negative();
    return false;
  }

  Vec3 origin_, direction_, point_;
  double end_, t_, tolerance_;
  RaySample from_;
  Piece piece_;
  Bracket bracket_;
  int turn_, waiting_count_;
  Stage stage_;
  bool is_concave_;
  Piece waiting_[most_halvings];
};

SDL_KERNEL void hit_pinched(const Superellipsoid& shape, const Ray& ray, const Interval& span,
                            HitSink& sink) {
  PinchedSearch search;
  search.begin(shape, ray, {std::max(span.from, sink.range().from), std::min(span.to, sink.range().to)});
  do {
    search_alone(search, [&](const Vec3& point) { return Gauge(shape, point).excess; });
  } while (search.found < infinity && !sink.offer(search.found) && search.pass());
}

[[gnu::always_inline]] inline Gauge gauge_in_lane(const Superellipsoid& shape, const Vec3& point) {
  return {shape, point, [](double base, double exponent) { return lane_pow(base, exponent); }};
}

[[gnu::noinline]] void search_pinched(const Superellipsoid shape, const RaySpans<>& rays,
                                      const Packet<double>& starts, const Packet<double>& ends,
                                      Packet<double>& found) {
  PinchedSearch searches[packet_size];
  const LaneList lanes = LaneList::where(rays.count, [&](int lane) { return starts[lane] < ends[lane]; });
  for (const int lane : lanes) searches[lane].begin(shape, rays[lane], {starts[lane], ends[lane]});
  search_side_by_side(
      searches, lanes,
      [&](const Packet<Vec3>& points, int count, Packet<double>& values) __attribute__((flatten)) {
        compute(values, count, [&points, shape](int i) { return gauge_in_lane(shape, points[i]).excess; });
      },
      [&](const Vec3& point) { return Gauge(shape, point).excess; });
  for (const int lane : lanes) {
    if (searches[lane].found > rays.starts[lane]) found.set(lane, searches[lane].found);
  }
}

}  // namespace

SDL_KERNEL bool Superellipsoid::contains(const Vec3& point) const {
  return bounds().contains(point) && Gauge(*this, point).excess < 0;
}

SDL_KERNEL void Superellipsoid::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Interval span = span_in_cube(ray);
  if (span.empty() || span.to <= sink.range().from || span.from >= sink.range().to) return;
  is_convex() ? hit_convex(*this, ray, span, sink) : hit_pinched(*this, ray, span, sink);
}

[[gnu::flatten]] void Superellipsoid::find_first_crossings(const RaySpans<>& rays,
                                                           FirstCrossings& crossings) const {
  Packet<double>& found = crossings.t;
  constexpr int most_steps = 8;
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  Packet<double> places, limits, exits;
  for_each_lane(rays.count, [&](int lane) {
    const Interval span = span_in_cube(rays[lane]);
    const double start = rays.starts[lane];
    const double end = rays.ends[lane];
    places.set(lane, span.from > start ? span.from : start);
    limits.set(lane, span.to < end ? span.to : end);
    exits.set(lane, span.to);
    found.set(lane, places[lane] < limits[lane] ? unknown : infinity);
  });
  if (!is_convex()) return search_pinched(*this, rays, places, limits, found);
  const auto is_open = [&](int lane) { return found[lane] != found[lane]; };
  for (int turn = 0; turn < most_steps && count_lanes(rays.count, is_open) > 0; ++turn) {
    for_each_lane(rays.count, [&, shape = *this](int lane) {
      const double t = places[lane];
      const double limit = limits[lane];
      const double exit = exits[lane];
      const double known = found[lane];
      const Gauge gauge = gauge_in_lane(shape, rays[lane].at(t));
      const NewtonStep step(gauge, rays.directions[lane], t, limit);
      // A ray that starts inside is followed back from the far side.
      const bool turns_round = (t == rays.starts[lane]) & (gauge.excess < 1e-12);
      places.set(lane, turns_round ? exit : step.t);
      limits.set(lane, turns_round ? t : limit);
      const double outcome = step.is_lost ? infinity : (step.has_arrived & !turns_round) ? step.t : unknown;
      found.set(lane, known != known ? outcome : known);
    });
  }
}

SDL_KERNEL Surface Superellipsoid::surface_at(const Vec3& point, const Hit&) const {
  return {Gauge(*this, point).gradient};
}

[[gnu::flatten]] void Superellipsoid::find_surfaces(const ShapePoints<packet_size>& at,
                                                    Packet<Surface>& surfaces) const {
  compute(surfaces, at.count, [&points = at.points, shape = *this](int lane) {
    return Surface{gauge_in_lane(shape, points[lane]).gradient};
  });
}

}  // namespace sdl
