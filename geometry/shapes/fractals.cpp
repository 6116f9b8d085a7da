#include "geometry/shapes/fractals.h"

#ifdef __CUDACC__
#include <cuda/std/complex>
namespace complex_numbers = cuda::std;
#else
#include <complex>
namespace complex_numbers = std;
#endif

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

/// Steps along the ray within a ball, and offers each place where the probe's value changes sign.
template <class ProbeAt>
SDL_KERNEL void march(ProbeAt probe_at, double reach, const Ray& ray, HitSink& sink) {
  const Interval span = Sphere{Vec3(0), reach}.span(ray);
  const double unit = 1 / length(ray.direction);
  const double end = std::min(span.to, sink.range().to);
  double t = std::max(span.from, sink.range().from);
  if (!(t < end)) return;
  const auto value_at = [&](double at) { return probe_at(ray.at(at)).value; };
  FractalSample here = probe_at(ray.at(t));
  while (t < end) {
    const double next = std::min(t + std::max(here.step * unit, 1e-15 * t + 1e-300), end);
    const FractalSample there = probe_at(ray.at(next));
    if ((here.value < 0) != (there.value < 0) &&
        sink.offer(refine_crossing(value_at, {t, here.value}, {next, there.value}, 1e-9 * unit))) {
      return;
    }
    t = next;
    here = there;
  }
}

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

struct Quaternion {
  double real;
  Vec3 imaginary;

  SDL_KERNEL explicit Quaternion(const JuliaFractal::Point4& h) : real(h[0]), imaginary(h[1], h[2], h[3]) {}

  SDL_KERNEL double size_squared() const { return square(real) + length_squared(imaginary); }

  SDL_KERNEL void advance(const JuliaFractal& fractal, const Quaternion& parameter) {
    const double rest = length_squared(imaginary);
    const bool cube = fractal.map == Map::Cube;
    imaginary = imaginary * (cube ? 3 * square(real) - rest : 2 * real) + parameter.imaginary;
    real = (cube ? real * (square(real) - 3 * rest) : square(real) - rest) + parameter.real;
  }
};

/// A hypercomplex number is a pair of complex ones, on which every function acts separately.
struct Hypercomplex {
  Complex first;
  Complex second;

  SDL_KERNEL explicit Hypercomplex(const JuliaFractal::Point4& h)
      : first(h[0] - h[3], h[1] + h[2]), second(h[0] + h[3], h[1] - h[2]) {}

  SDL_KERNEL double size_squared() const {
    return 0.5 * (magnitude_squared(first) + magnitude_squared(second));
  }

  SDL_KERNEL void advance(const JuliaFractal& fractal, const Hypercomplex& parameter) {
    const auto mapped = [&](Complex z) {
      if (fractal.map == Map::Square) return times(z, z);
      return fractal.map == Map::Cube ? times(z, times(z, z)) : apply_map(fractal, z);
    };
    first = mapped(first) + parameter.first;
    second = mapped(second) + parameter.second;
  }
};

template <class Number>
SDL_KERNEL Number orbit_start(const JuliaFractal& fractal, const Vec3& point) {
  return Number({point.x, point.y, point.z, dot(fractal.slice_slope, point) + fractal.slice_offset});
}

/// Rays start this far outside the escape radius, in parts of it.
constexpr double start_margin = 1e-9;

/// The value is the orbit's greatest squared size, less that of the escape radius. The steps were fitted to
/// the hits of POV-Ray's `trace`: they decide which thin parts show at a given `precision`.
template <class Number>
SDL_KERNEL [[gnu::flatten]] FractalSample follow_orbit(const JuliaFractal& fractal, double radius,
                                                       const Vec3& point, const Vec3& direction) {
  const Number parameter(fractal.parameter);
  Number h = orbit_start<Number>(fractal, point);
  const double degree = fractal.map == Map::Cube ? 3 : 2;
  const double escape = square(radius);
  double size = h.size_squared();
  double greatest = size;
  double stretch = square(degree) * (1 + length_squared(fractal.slice_slope));  // Squared, like the sizes.
  // The orbit's derivative along the ray, for hypercomplex squares.
  Hypercomplex drift({direction.x, direction.y, direction.z, dot(fractal.slice_slope, direction)});
  for (int turn = 1; turn < fractal.iterations && size <= escape * (1 + 4 * start_margin); ++turn) {
    stretch *= square(degree) * size;
    if constexpr (std::is_same_v<Number, Hypercomplex>) {
      drift.first = 2.0 * times(drift.first, h.first);
      drift.second = 2.0 * times(drift.second, h.second);
    }
    h.advance(fractal, parameter);
    size = h.size_squared();
    greatest = size <= greatest ? greatest : size;
  }
  FractalSample probe{greatest - escape, 1 / fractal.precision};
  if (!(size > escape)) return probe;
  if constexpr (std::is_same_v<Number, Quaternion>) {
    // No logarithm exceeds its argument less one, which often settles it.
    if (square(size - 1) > square(probe.step) * stretch)
      probe.step = std::max(probe.step, std::log(static_cast<float>(size)) / std::sqrt(stretch));
  } else if (fractal.map == Map::Square) {
    const double newton =
        -size / (times(conj(h.first), drift.first) + times(conj(h.second), drift.second)).real();
    constexpr double longest_leap = 30;  // In plain steps.
    if (newton > probe.step && newton < longest_leap * probe.step) probe.step = newton;
  }
  return probe;
}

SDL_LARGE_KERNEL FractalSample probe_julia(const JuliaFractal& fractal, double radius, const Vec3& point,
                                           const Vec3& direction = Vec3(0)) {
  return fractal.hypercomplex ? follow_orbit<Hypercomplex>(fractal, radius, point, direction)
                              : follow_orbit<Quaternion>(fractal, radius, point, direction);
}

/// POV-Ray shades by the level set that lies one turn further on, which shows more detail.
template <class Number>
SDL_KERNEL Vec3 next_level_normal(const JuliaFractal& fractal, const Vec3& point) {
  const Number parameter(fractal.parameter);
  const double escape = 1.001 * square(fractal.escape_radius());
  int turns = 0;
  for (Number h = orbit_start<Number>(fractal, point);
       turns < fractal.iterations && h.size_squared() <= escape; ++turns) {
    h.advance(fractal, parameter);
  }
  const auto last_size = [&](const Vec3& start) {
    Number h = orbit_start<Number>(fractal, start);
    for (int turn = 0; turn < turns; ++turn) h.advance(fractal, parameter);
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
  return std::min(1 + std::sqrt(Quaternion(parameter).size_squared()), 2.0);
}

SDL_KERNEL bool JuliaFractal::contains(const Vec3& point) const {
  return probe_julia(*this, escape_radius(), point).value < 0;
}

SDL_KERNEL void JuliaFractal::for_each_hit(const Ray& ray, HitSink& sink) const {
  const double radius = escape_radius();
  const Vec3 direction = normalize(ray.direction);
  march([&](const Vec3& point) { return probe_julia(*this, radius, point, direction); },
        (1 + start_margin) * radius, ray, sink);
}

SDL_KERNEL Surface JuliaFractal::surface_at(const Vec3& point, const Hit&) const {
  const double radius = escape_radius();
  const Vec3 normal =
      rise_direction([&](const Vec3& p) { return probe_julia(*this, radius, p).value; }, point, normal_step);
  if (map > Map::Cube) return {normal};
  const Vec3 shading = hypercomplex ? next_level_normal<Hypercomplex>(*this, point)
                                    : next_level_normal<Quaternion>(*this, point);
  return {normal, dot(normal, shading) > 0 ? shading : Vec3(0)};
}

SDL_KERNEL bool Mandelbulb::contains(const Vec3& point) const { return bulb_distance(*this, point) < 0; }

SDL_KERNEL void Mandelbulb::for_each_hit(const Ray& ray, HitSink& sink) const {
  const auto probe_at = [&](const Vec3& point) {
    const double distance = bulb_distance(*this, point);
    return FractalSample{distance, distance < 0 ? 10 * bulb_skin : distance + bulb_skin};
  };
  march(probe_at, reach(), ray, sink);
}

SDL_KERNEL Surface Mandelbulb::surface_at(const Vec3& point, const Hit&) const {
  return {rise_direction([&](const Vec3& p) { return bulb_distance(*this, p); }, point, 0.02 * bulb_skin)};
}

}  // namespace sdl
