#include "material/patterns/fractal.h"

namespace sdl {
namespace {

// std::complex checks each product for infinities, which would halve the speed.
Vec2 times(const Vec2& a, const Vec2& b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

Vec2 squared_ratio(const Vec2& numerator, const Vec2& denominator) {
  const Vec2 ratio = times(numerator, {denominator.x, -denominator.y}) / dot(denominator, denominator);
  return times(ratio, ratio);
}

struct Orbit {
  Vec2 last;
  double least_squared;
  int steps_survived = 0;
};

template <class Step, class Escaped>
Orbit follow(Orbit orbit, int iterations, Step step, Escaped escaped) {
  // Most orbits that stay settle into a cycle. Brent's method finds it, and whole laps are skipped.
  Vec2 mark = orbit.last;
  int marked_at = -1;
  for (; orbit.steps_survived < iterations; ++orbit.steps_survived) {
    orbit.last = step(orbit.last);
    orbit.least_squared = std::min(orbit.least_squared, dot(orbit.last, orbit.last));
    if (escaped(orbit.last)) break;
    const int lap = orbit.steps_survived - marked_at;
    if (std::abs(orbit.last.x - mark.x) + std::abs(orbit.last.y - mark.y) < 1e-14) {
      orbit.steps_survived += (iterations - 1 - orbit.steps_survived) / lap * lap;
      marked_at = orbit.steps_survived;
    } else if (lap > marked_at / 2) {
      mark = orbit.last;
      marked_at = orbit.steps_survived;
    }
  }
  return orbit;
}

/// The Mandelbrot set's cardioid and largest disc, where orbits can take very long to settle.
bool in_main_bulbs(const Vec2& c) {
  const double q = square(c.x - 0.25) + square(c.y);
  return q * (q + c.x - 0.25) < 0.25 * square(c.y) || square(c.x + 1) + square(c.y) < 0.0625;
}

Orbit power_orbit(const FractalPattern& fractal, const Vec2& start, const Vec2& c) {
  const auto step = [&](const Vec2& z) {
    Vec2 power = times(z, z);
    for (int i = 2; i < fractal.exponent; ++i) power = times(power, z);
    return power + c;
  };
  const auto square_step = [&](const Vec2& z) { return times(z, z) + c; };
  const auto escaped = [](const Vec2& z) { return dot(z, z) > 4; };
  const Orbit first{start, dot(start, start)};
  if (fractal.exponent == 2 && !fractal.is_julia && fractal.interior.type == 0 && in_main_bulbs(c))
    return {start, 0, fractal.iterations};
  return fractal.exponent == 2 ? follow(first, fractal.iterations, square_step, escaped)
                               : follow(first, fractal.iterations, step, escaped);
}

Orbit magnet_orbit(const FractalPattern& fractal, const Vec2& start, const Vec2& c) {
  const Vec2 one{1, 0};
  const Vec2 c1 = c - one;
  const Vec2 c2 = c1 - one;
  const Vec2 c12 = times(c1, c2);
  const auto step = [&](const Vec2& z) {
    const Vec2 z2 = times(z, z);
    if (fractal.formula == FractalPattern::Formula::Magnet1) return squared_ratio(z2 + c1, 2.0 * z + c2);
    return squared_ratio(times(z2 + 3.0 * c1, z) + c12, 3.0 * (z2 + times(c2, z)) + c12 + one);
  };
  const auto escaped = [&](const Vec2& z) { return dot(z, z) > 1e4 || dot(z - one, z - one) < 1e-4; };
  const Orbit first = fractal.is_julia ? Orbit{start, dot(start, start)} : Orbit{Vec2(0), 1e4};
  return follow(first, fractal.iterations, step, escaped);
}

}  // namespace

double FractalPattern::value(const Vec3& p, const PatternContext&) const {
  const Vec2 c = is_julia ? julia_constant : Vec2(p);
  const Orbit orbit = formula == Formula::Power ? power_orbit(*this, p, c) : magnet_orbit(*this, p, c);
  const bool inside = orbit.steps_survived == iterations;
  const Vec2 z = orbit.last;
  const double steps = orbit.steps_survived;
  const double factor = inside ? interior.factor : exterior.factor;
  switch (inside ? interior.type : exterior.type) {
    case 1: return inside ? factor * std::sqrt(orbit.least_squared) : steps / iterations;
    case 2: return factor * z.x;
    case 3: return factor * z.y;
    case 4: return factor * z.x * z.x;
    case 5: return factor * z.y * z.y;
    case 6: return inside ? z.x * z.x + factor * z.y * z.y : factor * length(z);
    case 7: return std::fmod(steps, std::floor(factor)) / factor;
    case 8: return std::fmod(steps, std::floor(factor + 1)) / factor;
    default: return factor;
  }
}

}  // namespace sdl
