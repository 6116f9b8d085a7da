#include "core/math/exponential.h"
#include "geometry/shapes/crossing.h"
#include "geometry/shapes/fractal_math.h"
#include "geometry/shapes/fractals.h"
#include "geometry/shapes/sphere.h"

namespace sdl {
namespace {

using namespace fractal_math;
using Map = JuliaFractal::Map;

constexpr double normal_step = 1e-7;

SDL_KERNEL [[gnu::noinline]] Complex apply_map(const JuliaFractal& fractal, Complex z) {
  switch (fractal.map) {
    case Map::Square: return times(z, z);
    case Map::Cube: return times(z, times(z, z));
    case Map::Exp: return exp(z);
    case Map::Reciprocal: return conj(z) / magnitude_squared(z);
    case Map::Sin: return sin(z);
    case Map::Asin: return asin(z);
    case Map::Sinh: return sinh(z);
    case Map::Asinh: return asinh(z);
    case Map::Cos: return cos(z);
    case Map::Acos: return acos(z);
    case Map::Cosh: return cosh(z);
    case Map::Acosh: return acosh(z);
    case Map::Tan: return tan(z);
    case Map::Atan: return atan(z);
    case Map::Tanh: return tanh(z);
    case Map::Atanh: return atanh(z);
    case Map::Log: return log(z);
    case Map::Power: break;
  }
  return z == 0.0 ? z : exp(times(log(z), {fractal.exponent.x, fractal.exponent.y}));
}

/// `Degree` is 2 or 3.
template <int Degree>
struct Quaternion {
  static constexpr int degree = Degree;
  static constexpr bool is_hypercomplex = false;

  double real, i, j, k;

  SDL_KERNEL static Quaternion of(double x, double y, double z, double w) { return {x, y, z, w}; }
  SDL_KERNEL double size_squared() const { return square(real) + (square(i) + square(j) + square(k)); }

  SDL_KERNEL Quaternion advanced(const JuliaFractal&, const Quaternion& parameter) const {
    const double rest = square(i) + square(j) + square(k);
    const double gain = Degree == 3 ? 3 * square(real) - rest : 2 * real;
    return {(Degree == 3 ? real * (square(real) - 3 * rest) : square(real) - rest) + parameter.real,
            i * gain + parameter.i, j * gain + parameter.j, k * gain + parameter.k};
  }
};

/// A hypercomplex number is a pair of complex ones, a + bi and c + di, on which every function acts
/// separately. `Degree` is 2, 3, or 0 for any other map.
template <int Degree>
struct Hypercomplex {
  static constexpr int degree = Degree;
  static constexpr bool is_hypercomplex = true;

  double a, b, c, d;

  SDL_KERNEL static Hypercomplex of(double x, double y, double z, double w) {
    return {x - w, y + z, x + w, y - z};
  }
  SDL_KERNEL double size_squared() const { return 0.5 * ((a * a + b * b) + (c * c + d * d)); }
  SDL_KERNEL Hypercomplex operator*(const Hypercomplex& o) const {
    return {a * o.a - b * o.b, a * o.b + b * o.a, c * o.c - d * o.d, c * o.d + d * o.c};
  }

  SDL_KERNEL Hypercomplex advanced(const JuliaFractal& fractal, const Hypercomplex& parameter) const {
    const Hypercomplex h = mapped(fractal);
    return {h.a + parameter.a, h.b + parameter.b, h.c + parameter.c, h.d + parameter.d};
  }

 private:
  SDL_KERNEL Hypercomplex mapped(const JuliaFractal& fractal) const {
    if constexpr (Degree != 0) return Degree == 2 ? *this * *this : *this * (*this * *this);
    const Complex first = apply_map(fractal, {a, b});
    const Complex second = apply_map(fractal, {c, d});
    return {first.real(), first.imag(), second.real(), second.imag()};
  }
};

/// Calls `use(parameter)`, with the kind of number that the fractal is made of.
template <class Use>
SDL_KERNEL auto with_parameter(const JuliaFractal& fractal, Use use) {
  const auto& [x, y, z, w] = fractal.parameter;
  if (!fractal.hypercomplex)
    return fractal.map == Map::Cube ? use(Quaternion<3>::of(x, y, z, w)) : use(Quaternion<2>::of(x, y, z, w));
  if (fractal.map == Map::Square) return use(Hypercomplex<2>::of(x, y, z, w));
  return fractal.map == Map::Cube ? use(Hypercomplex<3>::of(x, y, z, w))
                                  : use(Hypercomplex<0>::of(x, y, z, w));
}

template <class Number, int N>
struct NumberPacket {
  Packet<double, N> parts[4];

  SDL_KERNEL Number operator[](int lane) const {
    return {parts[0][lane], parts[1][lane], parts[2][lane], parts[3][lane]};
  }
  SDL_KERNEL void set_if(bool wanted, int lane, const Number& number, const Number& otherwise) {
    const auto [a, b, c, d] = number;
    const auto [e, f, g, h] = otherwise;
    parts[0].set(lane, wanted ? double{a} : double{e});
    parts[1].set(lane, wanted ? double{b} : double{f});
    parts[2].set(lane, wanted ? double{c} : double{g});
    parts[3].set(lane, wanted ? double{d} : double{h});
  }
  SDL_KERNEL void set(int lane, const Number& number) { set_if(true, lane, number, number); }
};

template <class Number>
SDL_KERNEL Number on_slice(const Vec3& point, const Vec3& slope, double offset) {
  return Number::of(point.x, point.y, point.z, dot(slope, point) + offset);
}

/// Rays start this far outside the escape radius, in parts of it.
constexpr double start_margin = 1e-9;

/// The orbits of some points, followed until they escape.
template <class Number, int N, bool GivesSteps = false>
class Orbits {
 public:
  /// `headings`, which only steps need, are the rays' unit directions.
  SDL_KERNEL [[gnu::always_inline]] Orbits(const JuliaFractal& fractal, const Number parameter, double radius,
                                           const Packet<Vec3, N>& points, Count<N> count,
                                           const Packet<Vec3, N>* headings = nullptr)
      : escape_(square(radius)), plain_step_(1 / fractal.precision) {
    for_each_lane(count, [&, slope = fractal.slice_slope, offset = fractal.slice_offset](int lane) {
      const auto start = on_slice<Number>(points[lane], slope, offset);
      numbers_.set(lane, start);
      sizes_.set(lane, start.size_squared());
      greatest_.set(lane, start.size_squared());
      if constexpr (has_stretches) stretches_.set(lane, square(Number::degree) * (1 + length_squared(slope)));
      if constexpr (has_drifts) drifts_.set(lane, on_slice<Number>((*headings)[lane], slope, 0));
    });
    const double limit = escape_ * (1 + 4 * start_margin);
    // Lanes take a few turns at a time, which stay in registers.
    constexpr int stride = N == 1 ? 1 : 3;
    for (int turn = 1; turn < fractal.iterations; turn += stride) {
      if ((N == 1 || turn > 1) &&
          count_lanes(count, [&, limit](int lane) { return sizes_[lane] <= limit; }) == 0)
        break;
      for_each_lane(count, [&, parameter, limit, second = turn + 1 < fractal.iterations ? limit : -1,
                            third = turn + 2 < fractal.iterations ? limit : -1](int lane) {
        advance(fractal, parameter, lane, N == 1 || sizes_[lane] <= limit);
        if constexpr (N > 1) {
          advance(fractal, parameter, lane, sizes_[lane] <= second);
          advance(fractal, parameter, lane, sizes_[lane] <= third);
        }
      });
    }
  }

  /// The orbit's greatest squared size, less that of the escape radius.
  SDL_KERNEL double value(int lane) const { return greatest_[lane] - escape_; }

  /// The steps were fitted to the hits of POV-Ray's `trace`: they decide which thin parts show at a given
  /// `precision`.
  SDL_KERNEL double step(int lane) const {
    const double size = sizes_[lane];
    const double plain = plain_step_;
    double leap = 0;
    if constexpr (has_stretches) {
      leap = lane_log(size) / std::sqrt(stretches_[lane]);
    } else if constexpr (has_drifts) {
      const Number h = numbers_[lane];
      const Number drift = drifts_[lane];
      const double newton = -size / ((h.a * drift.a + h.b * drift.b) + (h.c * drift.c + h.d * drift.d));
      constexpr double longest_leap = 30;  // In plain steps.
      leap = newton < longest_leap * plain ? newton : 0;
    }
    return ((size > escape_) & (leap > plain)) ? leap : plain;
  }

 private:
  static constexpr bool has_stretches = GivesSteps && !Number::is_hypercomplex;
  static constexpr bool has_drifts = GivesSteps && Number::is_hypercomplex && Number::degree == 2;

  SDL_KERNEL [[gnu::always_inline]] void advance(const JuliaFractal& fractal, const Number& parameter,
                                                 int lane, bool goes_on) {
    const Number old = numbers_[lane];
    if constexpr (has_stretches) {
      const double gain = square(Number::degree) * sizes_[lane];
      stretches_.set(lane, stretches_[lane] * (goes_on ? gain : 1));
    } else if constexpr (has_drifts) {
      const Number half = drifts_[lane] * old;
      drifts_.set_if(goes_on, lane, {2 * half.a, 2 * half.b, 2 * half.c, 2 * half.d}, drifts_[lane]);
    }
    numbers_.set_if(goes_on, lane, old.advanced(fractal, parameter), old);
    const double size = numbers_[lane].size_squared();
    const double greatest = greatest_[lane];
    sizes_.set(lane, size);
    greatest_.set(lane, size <= greatest ? greatest : size);
  }

  double escape_;
  double plain_step_;
  NumberPacket<Number, N> numbers_;
  NumberPacket<Number, N> drifts_;  ///< The derivatives along the ray, for hypercomplex squares.
  Packet<double, N> sizes_;         ///< These three are squared.
  Packet<double, N> greatest_;
  Packet<double, N> stretches_;
};

template <class Number>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] double julia_value(const JuliaFractal& fractal,
                                                              const Number& parameter, double radius,
                                                              const Vec3& point) {
  return Orbits<Number, 1>(fractal, parameter, radius, packet_of(point), 1).value(0);
}

/// No point beyond this distance from the origin is inside. It follows the last turn's bound back to the
/// first.
template <class Number>
SDL_KERNEL double true_reach(const JuliaFractal& fractal, const Number& parameter, double radius) {
  if (Number::degree == 0) return radius;
  // Either half of a hypercomplex number may hold all of its size.
  const double share = Number::is_hypercomplex ? std::numbers::sqrt2 : 1;
  const double push = share * std::sqrt(parameter.size_squared());
  double reach = share * radius;
  // A square root is at least the cube root of anything above 1.
  for (int turn = 1; turn < std::min(fractal.iterations, 4); ++turn)
    reach = std::sqrt(std::max(1.0, reach + push));
  return 1.001 * reach;
}

/// Steps along rays until the fractal's value changes sign, and then closes in on that place.
template <class Number, int N>
class JuliaMarch {
 public:
  SDL_KERNEL JuliaMarch(const JuliaFractal& fractal, const Number& parameter, const RaySpans<N>& rays)
      : fractal_(fractal), parameter_(parameter), radius_(fractal.escape_radius()), rays_(rays) {
    fill(found, rays.count, infinity);
    const Lanes<N> crossing = step_through();
    if (!crossing.empty()) close_in(crossing);
  }

  Packet<double, N> found;
  Packet<double, N> passed;  ///< The stop just after what was found, from which a search can go on.

 private:
  /// Rays that are under way. They change places as others end.
  struct Walkers {
    Packet<int, N> lanes;
    Packet<Vec3, N> origins, directions, headings;
    Packet<double, N> units, stops, ends, last_starts;
    Packet<double, N> earlier_stops, earlier_signs;  ///< The sign is 0 before the first stop.

    SDL_KERNEL void move(int from, int to) {
      if (from == to) return;
      move_lane(from, to, lanes, origins, directions, headings, units, stops, ends, last_starts,
                earlier_stops, earlier_signs);
    }
  };

  SDL_KERNEL int start(Walkers& all) const {
    const auto missing = Lanes<N>::where(
        rays_.count, [&, &rays = rays_, core = Sphere{Vec3(0), true_reach(fractal_, parameter_, radius_)},
                      shell = Sphere{Vec3(0), (1 + start_margin) * radius_}](int lane) {
          const Ray ray = rays[lane];
          const Interval in_core = core.span(ray), span = shell.span(ray);
          const double unit = 1 / length(ray.direction), start = rays.starts[lane], end = rays.ends[lane];
          const double first = span.from > start ? double{span.from} : start;
          // Where the stops lie must not depend on the ray's end, which follows the order in which solids are
          // tried.
          const double exit = in_core.to < span.to ? double{in_core.to} : double{span.to};
          const double last_start = exit < end ? exit : end;
          all.origins.set(lane, ray.origin);
          all.directions.set(lane, ray.direction);
          all.headings.set(lane, ray.direction * unit);
          all.units.set(lane, unit);
          all.stops.set(lane, first);
          all.ends.set(lane, span.to);
          all.last_starts.set(lane, last_start);
          all.earlier_stops.set(lane, first);
          all.earlier_signs.set(lane, 0);
          return (in_core.from > end) | !(first < last_start);
        });
    compute(all.lanes, rays_.count, [](int lane) { return lane; });
    int count = rays_.count;
    for (int i = missing.size() - 1; i >= 0; --i) all.move(--count, missing[i]);
    return count;
  }

  /// Leaves `found` at the stop before each crossing.
  SDL_KERNEL Lanes<N> step_through() {
    Walkers all;
    for (int count = start(all); count > 0;) {
      Packet<Vec3, N> points;
      compute(points, count, [&](int i) { return all.origins[i] + all.stops[i] * all.directions[i]; });
      const Orbits<Number, N, true> orbits(fractal_, parameter_, radius_, points, count, &all.headings);
      Packet<double, N> signs, next_stops;
      const auto ended = Lanes<N>::where(count, [&](int i) {
        const double next = stop_after(all.stops[i], orbits.step(i), all.units[i], all.ends[i]);
        const double sign = orbits.value(i) < 0 ? -1 : 1;
        signs.set(i, sign);
        next_stops.set(i, next);
        return (sign == -all.earlier_signs[i]) | !(all.stops[i] < all.last_starts[i]);
      });
      for (const int i : ended) {
        if (signs[i] != -all.earlier_signs[i]) continue;
        found.set(all.lanes[i], all.earlier_stops[i]);
        passed.set(all.lanes[i], all.stops[i]);
        signs_passed_.set(all.lanes[i], signs[i]);
      }
      for_each_lane(LaneCount<N>(count), [&](int i) {
        all.earlier_stops.set(i, all.stops[i]);
        all.earlier_signs.set(i, signs[i]);
        all.stops.set(i, next_stops[i]);
      });
      for (int i = ended.size() - 1; i >= 0; --i) all.move(--count, ended[i]);
    }
    return Lanes<N>::where(rays_.count, [&](int lane) { return found[lane] < infinity; });
  }

  /// The result is just outside.
  SDL_KERNEL void close_in(const Lanes<N>& lanes) {
    const LaneCount<N> count = lanes.count();
    Packet<double, N> old_t, old_values, latest_t, latest_values, tolerances, tries;
    lanes.gather(found, old_t);
    lanes.gather(passed, latest_t);
    const auto is_cut_short = [&](int lane) {
      return (found[lane] < infinity) & (passed[lane] >= rays_.ends[lane]);
    };
    if (rays_.any_will_do && count_lanes(rays_.count, is_cut_short) == 0) {
      compute(tries, count, [&](int i) { return 0.5 * (old_t[i] + latest_t[i]); });
      return lanes.scatter(tries, found);
    }
    Packet<Vec3, N> origins, directions, points;
    lanes.gather(rays_.origins, origins);
    lanes.gather(rays_.directions, directions);
    lanes.gather(signs_passed_, latest_values);
    compute(old_values, count, [&](int i) { return -latest_values[i]; });
    compute(tolerances, count, [&](int i) { return crossing_tolerance / length(directions[i]); });
    const auto bracket = [&](int i) {
      return Bracket{{old_t[i], old_values[i]}, {latest_t[i], latest_values[i]}};
    };
    const auto is_wide = [&](int i) { return bracket(i).width() > tolerances[i]; };
    for (int turn = 0; turn < 100 && count_lanes(count, is_wide) > 0; ++turn) {
      // The value jumps, except near a crossing. Halving first also finds the crossing that POV-Ray does.
      for_each_lane(count, [&, trust = turn < 5 || (turn > 11 && turn % 2 == 0) ? 0.0 : 1.0](int i) {
        tries.set(i, bracket(i).next(tolerances[i], trust));
        points.set(i, origins[i] + tries[i] * directions[i]);
      });
      const Orbits<Number, N> orbits(fractal_, parameter_, radius_, points, count);
      for_each_lane(count, [&](int i) {
        const bool goes_on = is_wide(i);
        const Bracket before = bracket(i);
        const Bracket after = before.with({tries[i], orbits.value(i)});
        old_t.set(i, goes_on ? double{after.old.t} : double{before.old.t});
        old_values.set(i, goes_on ? double{after.old.value} : double{before.old.value});
        latest_t.set(i, goes_on ? double{after.latest.t} : double{before.latest.t});
        latest_values.set(i, goes_on ? double{after.latest.value} : double{before.latest.value});
      });
    }
    compute(tries, count, [&](int i) { return bracket(i).not_negative(); });
    lanes.scatter(tries, found);
  }

  const JuliaFractal& fractal_;
  const Number parameter_;
  const double radius_;
  const RaySpans<N>& rays_;
  Packet<double, N> signs_passed_;
};

template <class Number>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void march_through(const JuliaFractal& fractal,
                                                              const Number& parameter, const Ray& ray,
                                                              HitSink& sink) {
  RaySpans<1> rest = span_of(ray, sink.range());
  for (;;) {
    const JuliaMarch<Number, 1> march(fractal, parameter, rest);
    if (march.found[0] == infinity || sink.offer(march.found[0])) return;
    rest.starts = march.passed;
  }
}

/// As `rise_direction`, where `field(points, values)` serves all the lanes.
template <int N, class Field>
SDL_KERNEL void find_rises(const ShapePoints<N>& at, Packet<Vec3, N>& rises, Field field) {
  Packet<double, N>* const parts[] = {&rises.x, &rises.y, &rises.z};
  fill(rises, at.count, Vec3(0));
  for (int probe = 0; probe < 6; ++probe) {
    const double side = probe % 2 == 0 ? 1 : -1;
    Vec3 step(0);
    step[probe / 2] = side * normal_step;
    Packet<Vec3, N> beside;
    Packet<double, N> values;
    compute(beside, at.count, [&points = at.points, step](int lane) { return points[lane] + step; });
    field(beside, values);
    compute(*parts[probe / 2], at.count,
            [&, side, &sums = *parts[probe / 2]](int lane) { return sums[lane] + side * values[lane]; });
  }
}

/// POV-Ray shades by the level set that lies one turn further on, which shows more detail.
template <class Number, int N>
SDL_KERNEL void find_next_level_normals(const JuliaFractal& fractal, const Number parameter,
                                        const ShapePoints<N>& at, Packet<Vec3, N>& normals) {
  NumberPacket<Number, N> numbers;
  // Takes each number on while `goes_on(lane, turn)`.
  const auto follow = [&](const Packet<Vec3, N>& starts, auto goes_on) {
    for_each_lane(at.count, [&, slope = fractal.slice_slope, offset = fractal.slice_offset](int lane) {
      numbers.set(lane, on_slice<Number>(starts[lane], slope, offset));
    });
    for (int turn = 0, going = 1; turn < fractal.iterations && going > 0; ++turn) {
      going = count_lanes(at.count, [&, parameter, now = 1.0 * turn](int lane) {
        const Number old = numbers[lane];
        const bool advances = goes_on(lane, now);
        numbers.set_if(advances, lane, old.advanced(fractal, parameter), old);
        return advances;
      });
    }
  };
  Packet<double, N> turns;
  fill(turns, at.count, 0);
  follow(at.points, [&, escape = 1.001 * square(fractal.escape_radius())](int lane, double) {
    const bool stays = numbers[lane].size_squared() <= escape;
    turns.set(lane, turns[lane] + (stays ? 1 : 0));
    return stays;
  });
  find_rises(at, normals, [&](const Packet<Vec3, N>& points, Packet<double, N>& sizes) {
    follow(points, [&](int lane, double turn) { return turn < turns[lane]; });
    compute(sizes, at.count, [&](int lane) { return numbers[lane].size_squared(); });
  });
}

template <class Number, int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void find_julia_surfaces(const JuliaFractal& fractal,
                                                                    const Number& parameter,
                                                                    const ShapePoints<N>& at,
                                                                    Packet<Surface, N>& surfaces) {
  const double radius = fractal.escape_radius();
  find_rises(at, surfaces.normals, [&](const Packet<Vec3, N>& points, Packet<double, N>& values) {
    const Orbits<Number, N> orbits(fractal, parameter, radius, points, at.count);
    compute(values, at.count, [&](int lane) { return orbits.value(lane); });
  });
  Packet<Vec3, N>& shading = surfaces.smooth_normals;
  if (Number::degree == 0) return fill(shading, at.count, Vec3(0));
  find_next_level_normals(fractal, parameter, at, shading);
  compute(shading, at.count, [&](int lane) {
    return pick(dot(surfaces.normals[lane], shading[lane]) > 0, shading[lane], Vec3(0));
  });
}

}  // namespace

SDL_KERNEL double JuliaFractal::escape_radius() const {
  if (hypercomplex) return 4;
  return std::min(
      1 + std::sqrt(Quaternion<2>{parameter[0], parameter[1], parameter[2], parameter[3]}.size_squared()),
      2.0);
}

SDL_KERNEL bool JuliaFractal::contains(const Vec3& point) const {
  return with_parameter(
      *this, [&](const auto& number) { return julia_value(*this, number, escape_radius(), point) < 0; });
}

SDL_KERNEL void JuliaFractal::for_each_hit(const Ray& ray, HitSink& sink) const {
  with_parameter(*this, [&](const auto& number) { march_through(*this, number, ray, sink); });
}

[[gnu::flatten]] void JuliaFractal::find_first_crossings(const RaySpans<>& rays,
                                                         FirstCrossings& crossings) const {
  Packet<double>& found = crossings.t;
  with_parameter(*this, [&]<class Number>(const Number& number) {
    if constexpr (Number::degree != 0) found = JuliaMarch<Number, packet_size>(*this, number, rays).found;
  });
}

template <int N>
SDL_KERNEL void JuliaFractal::find_surfaces(const ShapePoints<N>& at, Packet<Surface, N>& surfaces) const {
  with_parameter(*this, [&]<class Number>(const Number& number) {
    if constexpr (N == 1 || Number::degree != 0) {
      find_julia_surfaces(*this, number, at, surfaces);
    } else {
      for (int lane = 0; lane < at.count; ++lane) surfaces.set(lane, surface_at(at.points[lane], {}));
    }
  });
}

template void JuliaFractal::find_surfaces(const ShapePoints<1>&, Packet<Surface, 1>&) const;
template void JuliaFractal::find_surfaces(const ShapePoints<packet_size>&, Packet<Surface>&) const;

}  // namespace sdl
