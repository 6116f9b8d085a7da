#include "material/pattern.h"

namespace sdl {
namespace {

double cycle(double raw, const PatternSettings& settings) {
  // A little over 1, so that a value of exactly 1 stays at the top of its map.
  constexpr double period = 1.00001;
  double value = raw;
  if (settings.frequency != 0) {
    value = settings.frequency * raw + settings.phase;
    value -= period * std::trunc(value * (1 / period));
  }
  return value < 0 ? fraction(value) : value;
}

double shape(double value, const PatternSettings& settings) {
  switch (settings.wave) {
    case Wave::Sine: return 0.5 + 0.5 * sine_of_turns(value);
    case Wave::Triangle: return triangle_wave(value);
    case Wave::Scallop: return std::abs(sine_of_turns(value / 2));
    case Wave::Cubic: return value * value * (3 - 2 * value);
    case Wave::Poly: return std::pow(value, settings.poly_exponent);
    case Wave::Ramp: break;
  }
  return value;
}

}  // namespace

Vec3 Pattern::locate(const Vec3& outer_point) const {
  const Vec3 point = placement.apply(outer_point);
  const bool moves = settings.turbulence.amount != Vec3(0) && !is<Marble>() && !is<Wood>();
  return moves ? settings.turbulence.apply(point) : point;
}

double Pattern::value(const Vec3& point, const SurfaceInfo& surface) const {
  const PatternContext context{settings, surface};
  double raw = 0;
  kind.visit([&](const auto& pattern) {
    if constexpr (requires { pattern.value(point, context); }) raw = pattern.value(point, context);
  });
  return shape(cycle(raw, settings), settings);
}

int Pattern::list_size() const {
  int size = 0;
  kind.visit([&]<class Kind>(const Kind&) {
    if constexpr (requires { Kind::entries; }) size = Kind::entries;
  });
  return size;
}

MaterialTraits Pattern::traits_around(MaterialTraits contents) const {
  if (const auto* const borrowed = kind.as<GreyOfPigment>()) {
    MaterialTraits chooser = traits_of(borrowed->pigment);
    chooser.opaque = true;
    contents.include(chooser);
  }
  const auto* const image = kind.as<ImageMap>();
  contents.include({.opaque = image == nullptr || image->opaque(),
                    .uniform = false,
                    .needs_uv = is<UvMapping>(),
                    .patterns = 1});
  ++contents.depth;
  return contents;
}

double value_at(const Pattern& pattern, const Vec3& point) {
  return pattern.value(pattern.locate(point), {});
}

}  // namespace sdl
