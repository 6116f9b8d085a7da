#include "interpreter/blocks/atmosphere.h"

#include <utility>

#include "core/memory/arena.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/transform.h"

namespace sdl {
namespace {

template <class T>
T declared_or_default(Reader& in) {
  const auto declared = in.accept_declared<T>();
  return declared ? *declared : T{};
}

const Items<Fog>& fog_items() {
  static const Items<Fog> items{
      {Keyword::distance, [](Reader& in, Fog& fog) { fog.distance = in.read_float(); }},
      {Keyword::fog_type, [](Reader& in, Fog& fog) { fog.hugs_ground = in.read_int() == 2; }},
      {Keyword::fog_offset, [](Reader& in, Fog& fog) { fog.offset = in.read_float(); }},
      {Keyword::fog_alt, [](Reader& in, Fog& fog) { fog.altitude = in.read_float(); }},
      {Keyword::up, [](Reader& in, Fog& fog) { fog.up = in.read_vector(); }},
      {Keyword::turbulence, [](Reader& in, Fog& fog) { fog.turbulence_scale = in.read_vector(); }},
      {Keyword::turb_depth, [](Reader& in, Fog& fog) { fog.turbulence_depth = in.read_float(); }},
      {Keyword::octaves,
       [](Reader& in, Fog& fog) { fog.turbulence.octaves = std::clamp(in.read_int(), 1, 10); }},
      {Keyword::omega,
       [](Reader& in, Fog& fog) { fog.turbulence.omega = static_cast<float>(in.read_float()); }},
      {Keyword::lambda,
       [](Reader& in, Fog& fog) { fog.turbulence.lambda = static_cast<float>(in.read_float()); }},
  };
  return items;
}

const Items<Rainbow>& rainbow_items() {
  static const Items<Rainbow> items{
      {Keyword::direction, [](Reader& in, Rainbow& r) { r.direction = unit_or(in.read_vector(), Vec3(0)); }},
      {Keyword::up, [](Reader& in, Rainbow& r) { r.up = unit_or(in.read_vector(), Vec3(0)); }},
      {Keyword::angle, [](Reader& in, Rainbow& r) { r.angle_degrees = in.read_float(); }},
      {Keyword::width, [](Reader& in, Rainbow& r) { r.width_degrees = in.read_float(); }},
      {Keyword::distance, [](Reader& in, Rainbow& r) { r.distance = in.read_float(); }},
      {Keyword::jitter, [](Reader& in, Rainbow& r) { r.jitter = in.read_float(); }},
      {Keyword::arc_angle, [](Reader& in, Rainbow& r) { r.arc_degrees = in.read_float(); }},
      {Keyword::falloff_angle, [](Reader& in, Rainbow& r) { r.falloff_degrees = in.read_float(); }},
      {Keyword::color_map, [](Reader& in, Rainbow& r) { r.colors = read_color_ramp(in); }},
      {Keyword::colour_map, [](Reader& in, Rainbow& r) { r.colors = read_color_ramp(in); }},
  };
  return items;
}

const Items<bool>& visibility_items() {
  static const Items<bool> items{
      {Keyword::no_image, [](Reader& in, bool& no_image) { no_image = in.read_switch(); }},
  };
  return items;
}

void add_sky_pigment(Reader& in, SkySphere& sky) {
  std::vector<Pigment> pigments(sky.pigments.begin(), sky.pigments.end());
  pigments.push_back(read_pigment(in));
  sky.pigments = in.arena().adopt(std::move(pigments));
}

}  // namespace

Background read_background(Reader& in) {
  Block block(in, Keyword::background);
  Background background{in.read_color()};
  block.read_to_end(visibility_items().into(background.no_image));
  return background;
}

Fog read_fog(Reader& in) {
  Block block(in, Keyword::fog);
  Fog fog = declared_or_default<Fog>(in);
  const EachTransform turns_up{[&](const Transform& step) { fog.up = step.direction(fog.up); }};
  for (;;) {
    if (in.at_color()) {
      fog.color = in.read_color();
    } else if (in.at_numbers()) {
      // The oldest scenes write the distance bare.
      fog.distance = in.read_float();
    } else if (!block.read_item(fog_items().into(fog), turns_up) && !in.accept(TokenKind::Comma)) {
      break;
    }
  }
  block.close(fog_items().into(fog));
  fog.up = unit_or(fog.up, {0, 1, 0});
  return fog;
}

Rainbow read_rainbow(Reader& in) {
  Block block(in, Keyword::rainbow);
  Rainbow rainbow = declared_or_default<Rainbow>(in);
  // A rainbow fades only toward the ends of an arc that is written.
  const double inherited_arc = std::exchange(rainbow.arc_degrees, infinity);
  const double inherited_falloff = rainbow.falloff_degrees;
  block.read_to_end(rainbow_items().into(rainbow));
  if (rainbow.arc_degrees == infinity) {
    rainbow.arc_degrees = inherited_arc;
    rainbow.falloff_degrees = inherited_falloff;
  }
  if (cross(rainbow.direction, rainbow.up) == Vec3(0)) {
    in.fail(block.location(), "a rainbow needs a direction, and an up that is not parallel to it");
  }
  return rainbow;
}

SkySphere read_sky_sphere(Reader& in) {
  static const Items<SkySphere> items{
      {Keyword::pigment, add_sky_pigment},
      {Keyword::emission, [](Reader& in, SkySphere& sky) { sky.emission = in.read_color().rgb; }},
  };
  Block block(in, Keyword::sky_sphere);
  SkySphere sky = declared_or_default<SkySphere>(in);
  block.read_to_end(items.into(sky), visibility_items().into(sky.no_image),
                    transform_items().into(sky.world_from_sky));
  return sky;
}

}  // namespace sdl
