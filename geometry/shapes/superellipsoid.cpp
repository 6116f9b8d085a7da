#include "geometry/shapes/superellipsoid.h"

#include "core/math/exponential.h"
#include "core/math/power.h"
#include "geometry/shapes/crossing.h"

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

/// Halves a stretch that lies in one octant, where the gauge grows with each coordinate's magnitude. True
/// once the sink has taken a hit.
SDL_KERNEL bool hit_in_octant(const Superellipsoid& shape, const Ray& ray, const RaySample& from,
                              const RaySample& to, int halvings_left, HitSink& sink) {
  const auto excess_at = [&](double t) { return Gauge(shape, ray.at(t)).excess; };
  if ((from.value < 0) == (to.value < 0)) {
    const Vec3 a = abs(ray.at(from.t));
    const Vec3 b = abs(ray.at(to.t));
    if (halvings_left <= 0 || shape.contains(from.value < 0 ? max(a, b) : min(a, b)) == (from.value < 0))
      return false;
  } else if (halvings_left <= 4) {
    return sink.offer(refine_crossing(excess_at, from, to, 1e-10 / length(ray.direction)));
  }
  const double t = 0.5 * (from.t + to.t);
  const RaySample middle{t, excess_at(t)};
  return hit_in_octant(shape, ray, from, middle, halvings_left - 1, sink) ||
         hit_in_octant(shape, ray, middle, to, halvings_left - 1, sink);
}

SDL_KERNEL void hit_pinched(const Superellipsoid& shape, const Ray& ray, const Interval& span,
                            HitSink& sink) {
  const double start = std::max(span.from, sink.range().from);
  const double end = std::min(span.to, sink.range().to);
  const Vec3 planes = -ray.origin / ray.direction;
  const auto sample_at = [&](double t) { return RaySample{t, Gauge(shape, ray.at(t)).excess}; };
  for (RaySample from = sample_at(start); from.t < end;) {
    double next = end;
    for (int axis = 0; axis < 3; ++axis) {
      if (planes[axis] > from.t) next = std::min(next, planes[axis]);
    }
    const RaySample to = sample_at(next);
    if (hit_in_octant(shape, ray, from, to, 7, sink)) return;
    from = to;
  }
}

}  // namespace

SDL_KERNEL bool Superellipsoid::contains(const Vec3& point) const {
  return bounds().contains(point) && Gauge(*this, point).excess < 0;
}

SDL_KERNEL void Superellipsoid::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Interval span = span_in_cube(ray);
  if (span.empty() || span.to <= sink.range().from || span.from >= sink.range().to) return;
  searches_packets() ? hit_convex(*this, ray, span, sink) : hit_pinched(*this, ray, span, sink);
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
  const auto is_open = [&](int lane) { return found[lane] != found[lane]; };
  for (int turn = 0; turn < most_steps && count_lanes(rays.count, is_open) > 0; ++turn) {
    for_each_lane(rays.count, [&, shape = *this](int lane) {
      const double t = places[lane];
      const double limit = limits[lane];
      const double exit = exits[lane];
      const double known = found[lane];
      const Gauge gauge(shape, rays[lane].at(t),
                        [](double base, double exponent) { return lane_pow(base, exponent); });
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

}  // namespace sdl
