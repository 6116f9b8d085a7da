#include "geometry/shapes/superellipsoid.h"

#include "core/math/power.h"
#include "geometry/shapes/crossing.h"

namespace sdl {
namespace {

/// (|a|^p + |b|^p)^(1/p), and its derivatives. Dividing by the larger keeps high powers in range.
struct Norm {
  double value = 0;
  Vec2 slope{0};

  SDL_KERNEL Norm(double a, double b, double p) {
    const double large = std::max(std::abs(a), std::abs(b));
    if (large == 0) return;
    const double ratio = std::min(std::abs(a), std::abs(b)) / large;
    const double share = raised(ratio, p);
    const double growth = 1 + share == 1 ? 1 : raised(1 + share, 1 / p);
    value = large * growth;
    const double large_slope = growth / (1 + share);
    const double small_slope = ratio > 0 ? large_slope * share / ratio : 0;
    const bool first_is_large = std::abs(a) == large;
    slope = {std::copysign(first_is_large ? large_slope : small_slope, a),
             std::copysign(first_is_large ? small_slope : large_slope, b)};
  }
};

/// By how much the shape must be enlarged to reach a point. Unlike the shape's own equation this is nearly
/// straight along a ray, whatever the exponents.
struct Gauge {
  double excess;  ///< Zero on the surface.
  Vec3 gradient;

  SDL_LARGE_KERNEL Gauge(const Superellipsoid& shape, const Vec3& point) {
    const Norm ring(point.x, point.y, shape.around);
    const Norm whole(ring.value, point.z, shape.along);
    excess = whole.value - 1;
    gradient = {whole.slope.x * ring.slope, whole.slope.y};
  }
};

/// Newton's method cannot overshoot on a convex shape. Goes from `t`, which is outside, toward `limit`; NaN
/// if it meets nothing.
SDL_KERNEL double approach(const Superellipsoid& shape, const Ray& ray, double t, double limit) {
  const double way = limit > t ? 1 : -1;
  for (int turn = 0; turn < 50; ++turn) {
    const Gauge gauge(shape, ray.at(t));
    if (gauge.excess < 1e-12) return t;
    const double step = -gauge.excess / dot(gauge.gradient, ray.direction);
    t += step;
    if (!(step * way > 0 && (limit - t) * way >= 0)) break;
    if (gauge.excess < 1e-8) return t;
  }
  return std::numeric_limits<double>::quiet_NaN();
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
  const Interval span = bounds().padded(1e-6).clip(ray, {-infinity, infinity});
  if (span.empty() || span.to <= sink.range().from || span.from >= sink.range().to) return;
  around >= 1 && along >= 1 ? hit_convex(*this, ray, span, sink) : hit_pinched(*this, ray, span, sink);
}

SDL_KERNEL Surface Superellipsoid::surface_at(const Vec3& point, const Hit&) const {
  return {Gauge(*this, point).gradient};
}

}  // namespace sdl
