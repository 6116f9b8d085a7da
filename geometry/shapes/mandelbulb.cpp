#include "geometry/shapes/crossing.h"
#include "geometry/shapes/fractal_math.h"
#include "geometry/shapes/fractals.h"
#include "geometry/shapes/sphere.h"

namespace sdl {
namespace {

using namespace fractal_math;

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

SDL_KERNEL bool Mandelbulb::contains(const Vec3& point) const { return bulb_distance(*this, point) < 0; }

SDL_KERNEL void Mandelbulb::for_each_hit(const Ray& ray, HitSink& sink) const {
  const auto distance_at = [&](double t) { return bulb_distance(*this, ray.at(t)); };
  const Interval span = Sphere{Vec3(0), reach()}.span(ray);
  const double unit = 1 / length(ray.direction);
  const double first = std::max(span.from, sink.range().from);
  const double end = std::min(span.to, sink.range().to);
  if (!(first < end)) return;
  for (RaySample last{first, distance_at(first)}; last.t < end;) {
    const double t = stop_after(last.t, last.value < 0 ? 10 * bulb_skin : last.value + bulb_skin, unit, end);
    const RaySample here{t, distance_at(t)};
    if ((here.value < 0) != (last.value < 0) &&
        sink.offer(refine_crossing(distance_at, last, here, crossing_tolerance * unit)))
      return;
    last = here;
  }
}

SDL_KERNEL Surface Mandelbulb::surface_at(const Vec3& point, const Hit&) const {
  return {rise_direction([&](const Vec3& p) { return bulb_distance(*this, p); }, point, 0.02 * bulb_skin)};
}

}  // namespace sdl
