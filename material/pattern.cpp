#include "material/pattern.h"

#include "function/tape.h"
#include "material/wave.h"

namespace sdl {
namespace {

/// Not inlined, so that a checker does not pay for the stack frame of granite.
template <class Kind, int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void find_raw_values(const Kind& kind,
                                                                const PatternSettings& settings,
                                                                const PointPacket<N>& at,
                                                                Packet<double, N>& values) {
  const LaneCount<N> count = at.count();
  if constexpr (requires { kind.values(at.points, count, settings, values); }) {
    kind.values(at.points, count, settings, values);
  } else if constexpr (requires { kind.values(at, values); }) {
    kind.values(at, values);
  } else if constexpr (requires { Kind::reads_surface; }) {
    for (int i = 0; i < count; ++i) values.set(i, kind.value(at.points[i], {settings, at.surface(i)}));
  } else if constexpr (requires(PatternContext context) { kind.value(Vec3(), context); }) {
    static constexpr SurfaceInfo unread;
    const int used = count;
#pragma omp simd
    for (int i = 0; i < used; ++i) values.set(i, kind.value(at.points[i], {settings, unread}));
  }
}

MaterialTraits traits_called_by(const Function& function) {
  MaterialTraits traits;
  for (const Instruction& step : function.code) {
    if (step.op == Op::Pattern) traits.include(static_cast<const Pattern*>(step.data)->traits_around({}));
    if (step.op == Op::Pigment) traits.include(traits_of(*static_cast<const Pigment*>(step.data)));
    if (step.op == Op::Sum || step.op == Op::Product)
      traits.include(traits_called_by(*static_cast<const Function*>(step.data)));
  }
  return traits;
}

}  // namespace

FunctionPattern::FunctionPattern(const Function* source)
    : function(source), called(traits_called_by(*source)) {}

template <int N>
SDL_KERNEL [[gnu::flatten]] void Pattern::find_values(const PointPacket<N>& at,
                                                      Packet<double, N>& values) const {
  const LaneCount<N> count = at.count();
  fill(values, count, 0);
  kind.visit([&](const auto& known) { find_raw_values(known, settings, at, values); });
  if (settings.wave == Wave::Raw && is<Potential>()) return;
  if (const float frequency = settings.frequency; frequency != 0)
    compute(values, count,
            [&, phase = settings.phase](int i) { return cycled(values[i], frequency, phase); });
  with_wave(settings, [&](auto wave) {
    compute(values, count, [&](int i) { return wave(wrap_below_zero(values[i])); });
  });
}

template void Pattern::find_values(const PointPacket<1>&, Packet<double, 1>&) const;
template void Pattern::find_values(const PointPacket<packet_size>&, Packet<double>&) const;

int Pattern::list_size() const {
  int size = 0;
  kind.visit([&]<class Kind>(const Kind&) {
    if constexpr (requires { Kind::entries; }) size = Kind::entries;
  });
  return size;
}

MaterialTraits Pattern::traits_around(MaterialTraits contents) const {
  MaterialTraits chooser;
  if (is<GreyOfPigment>()) chooser = traits_of(kind.as<GreyOfPigment>()->pigment);
  if (is<FunctionPattern>()) chooser = kind.as<FunctionPattern>()->called;
  if (is<Potential>()) chooser = kind.as<Potential>()->called;
  const auto* const computed = kind.as<UserDefinedColor>();
  if (computed != nullptr) chooser = computed->called;
  chooser.opaque = computed == nullptr || computed->opaque();
  contents.include(chooser);
  const auto* const image = kind.as<ImageMap>();
  contents.include({.opaque = image == nullptr || image->opaque(),
                    .uniform = false,
                    .needs_uv = is<UvMapping>(),
                    .patterns = 1});
  ++contents.depth;
  return contents;
}

SDL_KERNEL double value_at(const Pattern& pattern, const Vec3& point) {
  Packet<double, 1> value;
  at_one_point(point, {}, [&](const PointPacket<1>& at) {
    Packet<Vec3, 1> inner;
    pattern.locate(at, inner);
    pattern.find_values(at.moved_to(inner), value);
  });
  return value[0];
}

}  // namespace sdl
