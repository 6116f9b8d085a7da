#include "material/patterns/fractal.h"

#include <utility>

namespace sdl {
namespace {

// std::complex checks each product for infinities, which would halve the speed.
SDL_KERNEL Vec2 times(const Vec2& a, const Vec2& b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

SDL_KERNEL Vec2 squared_ratio(const Vec2& numerator, const Vec2& denominator) {
  const Vec2 ratio = times(numerator, {denominator.x, -denominator.y}) / dot(denominator, denominator);
  return times(ratio, ratio);
}

struct Orbit {
  Vec2 last;
  double least_squared;
  int steps_survived = 0;
};

SDL_KERNEL bool coincide(const Vec2& a, const Vec2& b) {
  return std::abs(a.x - b.x) + std::abs(a.y - b.y) < 1e-14;
}

/// `step(z, c)` gives the next point.
template <class Step, class Escaped>
SDL_KERNEL Orbit follow(Orbit orbit, const Vec2& c, int iterations, Step step, Escaped escaped) {
  // Most orbits that stay settle into a cycle. Brent's method finds it, and whole laps are skipped.
  Vec2 mark = orbit.last;
  int marked_at = orbit.steps_survived - 1;
  for (; orbit.steps_survived < iterations; ++orbit.steps_survived) {
    orbit.last = step(orbit.last, c);
    orbit.least_squared = std::min(orbit.least_squared, dot(orbit.last, orbit.last));
    if (escaped(orbit.last)) break;
    const int lap = orbit.steps_survived - marked_at;
    if (coincide(orbit.last, mark)) {
      orbit.steps_survived += (iterations - 1 - orbit.steps_survived) / lap * lap;
      marked_at = orbit.steps_survived;
    } else if (lap > marked_at / 2) {
      mark = orbit.last;
      marked_at = orbit.steps_survived;
    }
  }
  return orbit;
}

/// Takes orbits side by side, a few steps at a time, until they end or settle into a cycle, or few are left.
class OrbitPacket {
 public:
  void add(int lane, const Orbit& orbit, const Vec2& c) {
    lanes_.set(count_, lane);
    put(count_++, {orbit.last, orbit.last, c, orbit.least_squared, 0});
  }

  /// Calls `finish(lane, orbit)` for each.
  template <class Step, class Escaped, class Finish>
  void follow_all(int iterations, Step step, Escaped escaped, Finish finish) {
    for (int taken = 0, marked_at = 0; count_ > 0;) {
      for (const int end = std::min(taken + 6 * std::min(1 + taken / 48, 6), iterations); taken < end;
           ++taken)
        advance(taken, step, escaped);
      const double ends_below = count_ < fewest_lanes || taken == iterations ? infinity : taken;
      const LaneList ended = LaneList::where(count_, [&, ends_below](int i) {
        return (survived_[i] < ends_below) | coincide(z_[i], marks_[i]);
      });
      for (int place = ended.size() - 1; place >= 0; --place) {
        const int i = ended[place];
        const Orbit orbit{z_[i], least_squared_[i], static_cast<int>(survived_[i])};
        finish(lanes_[i],
               orbit.steps_survived < taken ? orbit : follow(orbit, c_[i], iterations, step, escaped));
        move_lane(--count_, i, lanes_, z_, marks_, c_, least_squared_, survived_);
      }
      if (taken <= marked_at + marked_at / 2) continue;
      marked_at = taken;
      compute(marks_, count_, [&](int i) { return z_[i]; });
    }
  }

 private:
  struct State {
    Vec2 z, mark, c;
    double least_squared;
    double survived;
  };

  State get(int i) const { return {z_[i], marks_[i], c_[i], least_squared_[i], survived_[i]}; }

  void put(int i, const State& state) {
    z_.set(i, state.z), marks_.set(i, state.mark), c_.set(i, state.c);
    least_squared_.set(i, state.least_squared), survived_.set(i, state.survived);
  }

  template <class Step, class Escaped>
  void advance(double taken, Step step, Escaped escaped) {
    for_each_lane(count_, [&, taken](int i) {
      const State old = get(i);
      const Vec2 next = step(old.z, old.c);
      const bool goes_on = old.survived == taken;
      const Vec2 z{goes_on ? double{next.x} : double{old.z.x}, goes_on ? double{next.y} : double{old.z.y}};
      z_.set(i, z);
      least_squared_.set(i, std::min(old.least_squared, dot(z, z)));
      survived_.set(i, old.survived + (escaped(z) ? 0 : 1));
    });
  }

  int count_ = 0;
  Packet<int> lanes_;
  Packet<Vec2> z_, marks_, c_;
  Packet<double> least_squared_, survived_;
};

/// The Mandelbrot set's cardioid and largest disc, where orbits can take very long to settle. Knowing them
/// makes a deep zoom up to nine times as fast.
SDL_KERNEL bool in_main_bulbs(const Vec2& c) {
  const double q = square(c.x - 0.25) + square(c.y);
  return q * (q + c.x - 0.25) < 0.25 * square(c.y) || square(c.x + 1) + square(c.y) < 0.0625;
}

/// Calls `use(step, escaped)` with the fractal's formula.
template <class Use>
SDL_KERNEL auto with_formula(const FractalPattern& fractal, Use use) {
  static constexpr Vec2 one{1, 0};
  const auto beyond_two = [](const Vec2& z) { return dot(z, z) > 4; };
  const auto attracted = [](const Vec2& z) {
    const double to_zero = dot(z, z);
    const double to_one = dot(z - one, z - one);
    return (to_zero > 1e4) | (to_one < 1e-4);
  };
  if (fractal.formula == FractalPattern::Formula::Magnet1) {
    return use(
        [](const Vec2& z, const Vec2& c) {
          return squared_ratio(times(z, z) + (c - one), 2.0 * z + (c - one - one));
        },
        attracted);
  }
  if (fractal.formula != FractalPattern::Formula::Power) {
    const auto step = [](const Vec2& z, const Vec2& c) {
      const Vec2 c1 = c - one;
      const Vec2 c2 = c1 - one;
      const Vec2 c12 = times(c1, c2);
      const Vec2 z2 = times(z, z);
      return squared_ratio(times(z2 + 3.0 * c1, z) + c12, 3.0 * (z2 + times(c2, z)) + c12 + one);
    };
    return use(step, attracted);
  }
  if (fractal.exponent == 2)
    return use([](const Vec2& z, const Vec2& c) { return times(z, z) + c; }, beyond_two);
  const auto step = [exponent = fractal.exponent](const Vec2& z, const Vec2& c) {
    Vec2 power = times(z, z);
    for (int i = 2; i < exponent; ++i) power = times(power, z);
    return power + c;
  };
  return use(step, beyond_two);
}

SDL_KERNEL Vec2 constant_at(const FractalPattern& fractal, const Vec2& point) {
  return fractal.is_julia ? fractal.julia_constant : point;
}

/// One that is known to stay has survived all its steps already.
SDL_KERNEL Orbit first_orbit(const FractalPattern& fractal, const Vec2& point) {
  if (fractal.is_julia) return {point, dot(point, point)};
  if (fractal.formula != FractalPattern::Formula::Power) return {Vec2(0), 1e4};
  if (fractal.exponent == 2 && fractal.interior.type == 0 && in_main_bulbs(point))
    return {point, 0, fractal.iterations};
  return {point, dot(point, point)};
}

SDL_KERNEL double value_of(const FractalPattern& fractal, const Orbit& orbit) {
  const bool inside = orbit.steps_survived == fractal.iterations;
  const Vec2 z = orbit.last;
  const double steps = orbit.steps_survived;
  const double factor = (inside ? fractal.interior : fractal.exterior).factor;
  switch (inside ? fractal.interior.type : fractal.exterior.type) {
    case 1: return inside ? factor * std::sqrt(orbit.least_squared) : steps / fractal.iterations;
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

}  // namespace

SDL_KERNEL [[gnu::flatten]] double FractalPattern::value(const Vec3& p, const PatternContext&) const {
  return value_of(*this, with_formula(*this, [&](auto step, auto escaped) {
    return follow(first_orbit(*this, p), constant_at(*this, p), iterations, step, escaped);
  }));
}

[[gnu::flatten]] void FractalPattern::values(const Packet<Vec3>& points, int count, const PatternSettings&,
                                             Packet<double>& results) const {
  const auto finish = [&](int lane, const Orbit& orbit) { results.set(lane, value_of(*this, orbit)); };
  OrbitPacket orbits;
  for (int lane = 0; lane < count; ++lane) {
    const Orbit first = first_orbit(*this, points[lane]);
    first.steps_survived < iterations ? orbits.add(lane, first, constant_at(*this, points[lane]))
                                      : finish(lane, first);
  }
  with_formula(*this, [&](auto step, auto escaped) { orbits.follow_all(iterations, step, escaped, finish); });
}

}  // namespace sdl
