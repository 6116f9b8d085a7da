#include "material/packets.h"
#include "material/pattern.h"
#include "material/wave.h"

namespace sdl {
namespace {

template <class Kind>
concept ReadsSurface = std::is_same_v<Kind, Slope> || std::is_same_v<Kind, AngleOfIncidence>;

template <class Kind>
[[gnu::noinline, gnu::flatten]] void find_raw_values(const Kind& kind, const PatternSettings& settings,
                                                     const PointPacket& at, Packet<double>& values) {
  const int count = at.count();
  if constexpr (requires { kind.values(at.points, count, settings, values); }) {
    kind.values(at.points, count, settings, values);
  } else if constexpr (std::is_same_v<Kind, GreyOfPigment>) {
    Packet<Color> colors;
    find_colors(kind.pigment, at, colors);
    compute(values, count, [&](int i) { return grey(colors.rgb[i]); });
  } else if constexpr (ReadsSurface<Kind>) {
    for (int i = 0; i < count; ++i) values.set(i, kind.value(at.points[i], {settings, at.surface(i)}));
  } else {
    static constexpr SurfaceInfo unread;
    compute(values, count, [&, &points = at.points](int i) {
      return kind.value(points[i], {settings, unread});
    });
  }
}

}  // namespace

[[gnu::flatten]] void locate(const Pattern& pattern, const Packet<Vec3>& outer, int count,
                             Packet<Vec3>& inner) {
  pattern.placement.apply(outer, count, inner);
  if (pattern.stirs_points()) pattern.settings.turbulence.apply(inner, count);
}

[[gnu::flatten]] void find_values(const Pattern& pattern, const PointPacket& at, Packet<double>& values) {
  const PatternSettings& settings = pattern.settings;
  const int count = at.count();
  fill(values, count, 0);
  pattern.kind.visit([&](const auto& kind) {
    if constexpr (requires(PatternContext context) { kind.value(Vec3(), context); })
      find_raw_values(kind, settings, at, values);
  });
  if (const float frequency = settings.frequency; frequency != 0)
    compute(values, count,
            [&, phase = settings.phase](int i) { return cycled(values[i], frequency, phase); });
  with_wave(settings, [&](auto wave) {
    compute(values, count, [&](int i) { return wave(wrap_below_zero(values[i])); });
  });
}

}  // namespace sdl
