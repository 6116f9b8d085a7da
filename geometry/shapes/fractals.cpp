#include "geometry/shapes/fractals.h"

#ifdef __CUDACC__
#include <cuda/std/complex>
namespace complex_numbers = cuda::std;
#else
#include <complex>
namespace complex_numbers = std;
#endif

#include "core/packet.h"
#include "geometry/shapes/crossing.h"
#include "geometry/shapes/sphere.h"

namespace sdl {
namespace {

using Complex = complex_numbers::complex<double>;

/// Without the care for infinities that makes the library's product slow.
SDL_KERNEL Complex times(const Complex& a, const Complex& b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

SDL_KERNEL double magnitude_squared(const Complex& z) { return square(z.real()) + square(z.imag()); }

struct FractalSample {
  double value;  ///< Negative inside.
  double step;   ///< How far a ray may go from here.
};

/// Steps along a stretch of a ray, and offers each place where a fractal's value changes sign.
class March {
 public:
  SDL_KERNEL March(const Interval& span, const Ray& ray, HitSink& sink)
      : ray_(ray),
        sink_(sink),
        unit_(1 / length(ray.direction)),
        end_(std::min(span.to, sink.range().to)),
        next_(std::max(span.from, sink.range().from)),
        is_over_(!(next_ < end_)) {}

  SDL_KERNEL bool is_over() const { return is_over_; }
  /// Where the next sample is due.
  SDL_KERNEL double next() const { return next_; }
  SDL_KERNEL double after(double t, double step) const {
    return std::min(t + std::max(step * unit_, 1e-15 * t + 1e-300), end_);
  }

  /// Takes the sample that is due.
  template <class ValueAt>
  SDL_KERNEL void take(const FractalSample& sample, ValueAt value_at) {
    const RaySample here{next_, sample.value};
    const bool crosses = has_begun_ && (here.value < 0) != (last_.value < 0);
    is_over_ = (crosses && offer(here, value_at)) || !(next_ < end_);
    has_begun_ = true;
    last_ = here;
    next_ = after(next_, sample.step);
  }

 private:
  template <class ValueAt>
  SDL_KERNEL [[gnu::noinline]] bool offer(const RaySample& here, ValueAt value_at) {
    return sink_.offer(
        refine_crossing([&](double t) { return value_at(ray_.at(t)); }, last_, here, 1e-9 * unit_));
  }

  const Ray& ray_;
  HitSink& sink_;
  const double unit_;
  const double end_;
  double next_;
  bool is_over_;
  bool has_begun_ = false;
  RaySample last_{};
};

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

/// The orbits of N points, followed until they escape.
template <class Number, int N>
class Orbits {
 public:
  /// `direction` is the ray's, if steps are wanted.
  SDL_KERNEL Orbits(const JuliaFractal& fractal, const Number parameter, double radius,
                    const Packet<Vec3, N>& points, const Vec3& direction)
      : escape_(square(radius)), plain_step_(1 / fractal.precision) {
    constexpr LaneCount<N> count = N;
    const Vec3 slope = fractal.slice_slope;
    for_each_lane(count, [&, slope, offset = fractal.slice_offset,
                          drift = on_slice<Number>(direction, slope, 0)](int lane) {
      const auto start = on_slice<Number>(points[lane], slope, offset);
      numbers_.set(lane, start);
      sizes_.set(lane, start.size_squared());
      greatest_.set(lane, start.size_squared());
      stretches_.set(lane, square(Number::degree) * (1 + length_squared(slope)));
      drifts_.set(lane, drift);
    });
    const double limit = escape_ * (1 + 4 * start_margin);
    for (int turn = 1; turn < fractal.iterations; ++turn) {
      // To ask at every turn would cost the lanes more than the turns that it saves.
      if ((N == 1 || turn % 4 == 0) &&
          count_lanes(count, [&, limit](int lane) { return sizes_[lane] <= limit; }) == 0)
        break;
      for_each_lane(count, [&, parameter, limit](int lane) {
        advance(fractal, parameter, lane, N == 1 || sizes_[lane] <= limit);
      });
    }
  }

  /// The orbit's greatest squared size, less that of the escape radius.
  SDL_KERNEL double value(int lane) const { return greatest_[lane] - escape_; }

  /// The steps were fitted to the hits of POV-Ray's `trace`: they decide which thin parts show at a given
  /// `precision`.
  SDL_KERNEL double step(int lane) const {
    const double size = sizes_[lane];
    if (!(size > escape_)) return plain_step_;
    if constexpr (!Number::is_hypercomplex) {
      // No logarithm exceeds its argument less one, which often settles it.
      if (square(size - 1) > square(plain_step_) * stretches_[lane])
        return std::max(plain_step_, std::log(static_cast<float>(size)) / std::sqrt(stretches_[lane]));
    } else if constexpr (Number::degree == 2) {
      const Number h = numbers_[lane];
      const Number drift = drifts_[lane];
      const double newton = -size / ((h.a * drift.a + h.b * drift.b) + (h.c * drift.c + h.d * drift.d));
      constexpr double longest_leap = 30;  // In plain steps.
      if (newton > plain_step_ && newton < longest_leap * plain_step_) return newton;
    }
    return plain_step_;
  }

 private:
  SDL_KERNEL void advance(const JuliaFractal& fractal, const Number& parameter, int lane, bool goes_on) {
    const Number old = numbers_[lane];
    if constexpr (!Number::is_hypercomplex) {
      const double gain = square(Number::degree) * sizes_[lane];
      stretches_.set(lane, stretches_[lane] * (goes_on ? gain : 1));
    } else if constexpr (Number::degree == 2) {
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
  return Orbits<Number, 1>(fractal, parameter, radius, packet_of(point), Vec3(0)).value(0);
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

/// Most steps are plain ones, so after one of those the next few are probed side by side.
template <class Number>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void march_through(const JuliaFractal& fractal,
                                                              const Number& parameter, const Ray& ray,
                                                              HitSink& sink) {
  const double radius = fractal.escape_radius();
  const double plain_step = 1 / fractal.precision;
  const Interval core = Sphere{Vec3(0), true_reach(fractal, parameter, radius)}.span(ray);
  if (core.empty() || core.from > sink.range().to) return;
  const Vec3 direction = normalize(ray.direction);
  March march(Sphere{Vec3(0), (1 + start_margin) * radius}.span(ray), ray, sink);
  const auto value_at = [&](const Vec3& point) { return julia_value(fractal, parameter, radius, point); };
  const double last_stop = march.after(core.to, plain_step);
  // Whether the last step was plain.
  const auto take_steps = [&]<int N>(Packet<double, N> stops) {
    stops.set(0, march.next());
    for (int lane = 1; lane < N; ++lane) stops.set(lane, march.after(stops[lane - 1], plain_step));
    Packet<Vec3, N> points;
    compute(points, N, [&stops, ray](int lane) { return ray.at(stops[lane]); });
    const Orbits<Number, N> orbits(fractal, parameter, radius, points, direction);
    for (int lane = 0; lane < N && !march.is_over(); ++lane) {
      const double step = orbits.step(lane);
      march.take({orbits.value(lane), step}, value_at);
      if (step != plain_step) return false;
    }
    return true;
  };
  constexpr int width = on_device || Number::degree == 0 ? 1 : 8;
  for (bool is_plain = true; !march.is_over() && march.next() <= last_stop;)
    is_plain = is_plain ? take_steps(Packet<double, width>{}) : take_steps(Packet<double, 1>{});
}

/// POV-Ray shades by the level set that lies one turn further on, which shows more detail.
template <class Number>
SDL_KERNEL Vec3 next_level_normal(const JuliaFractal& fractal, const Number& parameter, const Vec3& point) {
  const double escape = 1.001 * square(fractal.escape_radius());
  const auto start_at = [&](const Vec3& start) {
    return on_slice<Number>(start, fractal.slice_slope, fractal.slice_offset);
  };
  int turns = 0;
  for (Number h = start_at(point); turns < fractal.iterations && h.size_squared() <= escape; ++turns)
    h = h.advanced(fractal, parameter);
  const auto last_size = [&](const Vec3& start) {
    Number h = start_at(start);
    for (int turn = 0; turn < turns; ++turn) h = h.advanced(fractal, parameter);
    return h.size_squared();
  };
  return rise_direction(last_size, point, normal_step);
}

/// The Mandelbulb's surface is this far from the true set, which hides detail finer than any picture shows.
constexpr double bulb_skin = 5e-4;

/// `z` to a power, keeping its length of one.
SDL_KERNEL Complex multiply_angle(Complex z, double power) {
  const auto whole = static_cast<unsigned>(power);
  if (whole != power) return complex_numbers::polar(1.0, arg(z) * power);
  Complex product = 1;
  for (unsigned bits = whole; bits > 1; bits /= 2, z = times(z, z)) {
    if (bits % 2 == 1) product = times(product, z);
  }
  return times(product, z);
}

/// An estimate of the distance to the surface; negative inside.
SDL_LARGE_KERNEL double bulb_distance(const Mandelbulb& bulb, const Vec3& point) {
  constexpr double escape_radius = 16;
  Vec3 z = point;
  double radius = length(z);
  double stretch = 1;
  for (int turn = 0; turn < bulb.iterations && radius < escape_radius && radius > 0; ++turn) {
    const double ring = std::sqrt(square(z.x) + square(z.z));
    const Complex latitude = multiply_angle(Complex(z.y, ring) / radius, bulb.power);
    const Complex longitude = ring > 0 ? multiply_angle(Complex(z.x, z.z) / ring, bulb.power) : 1;
    const double growth =
        bulb.power == 8 ? radius * square(radius * square(radius)) : std::pow(radius, bulb.power - 1);
    stretch = bulb.power * growth * stretch + 1;
    const Vec3 direction(latitude.imag() * longitude.real(), latitude.real(),
                         latitude.imag() * longitude.imag());
    z = point + growth * radius * direction;
    radius = length(z);
  }
  return (radius > 0 ? 0.5 * std::log(radius) * radius / stretch : 0) - bulb_skin;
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

SDL_KERNEL [[gnu::flatten]] Surface JuliaFractal::surface_at(const Vec3& point, const Hit&) const {
  return with_parameter(*this, [&](const auto& number) -> Surface {
    const double radius = escape_radius();
    const Vec3 normal = rise_direction([&](const Vec3& p) { return julia_value(*this, number, radius, p); },
                                       point, normal_step);
    if (map > Map::Cube) return {normal};
    const Vec3 shading = next_level_normal(*this, number, point);
    return {normal, dot(normal, shading) > 0 ? shading : Vec3(0)};
  });
}

SDL_KERNEL bool Mandelbulb::contains(const Vec3& point) const { return bulb_distance(*this, point) < 0; }

SDL_KERNEL void Mandelbulb::for_each_hit(const Ray& ray, HitSink& sink) const {
  const auto distance_at = [&](const Vec3& point) { return bulb_distance(*this, point); };
  for (March march(Sphere{Vec3(0), reach()}.span(ray), ray, sink); !march.is_over();) {
    const double distance = distance_at(ray.at(march.next()));
    march.take({distance, distance < 0 ? 10 * bulb_skin : distance + bulb_skin}, distance_at);
  }
}

SDL_KERNEL Surface Mandelbulb::surface_at(const Vec3& point, const Hit&) const {
  return {rise_direction([&](const Vec3& p) { return bulb_distance(*this, p); }, point, 0.02 * bulb_skin)};
}

}  // namespace sdl
