#include "material/pattern.h"

#include "function/tape.h"
#include "material/wave.h"

namespace sdl {
namespace {

/// Not inlined, so that a checker does not pay for the stack frame of granite.
template <class Kind>
[[gnu::noinline]] double raw_value(const Kind& kind, const Vec3& point, const PatternContext& context) {
  return kind.value(point, context);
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

[[gnu::flatten]] double Pattern::value(const Vec3& point, const SurfaceInfo& surface) const {
  const PatternContext context{settings, surface};
  double raw = 0;
  kind.visit([&](const auto& pattern) {
    if constexpr (requires { pattern.value(point, context); }) raw = raw_value(pattern, point, context);
  });
  if (settings.frequency != 0) raw = cycled(raw, settings.frequency, settings.phase);
  return with_wave(settings, [&](auto wave) { return wave(wrap_below_zero(raw)); });
}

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
  chooser.opaque = true;
  contents.include(chooser);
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
