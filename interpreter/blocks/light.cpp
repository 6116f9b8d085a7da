#include "interpreter/blocks/light.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/transform.h"
#include "interpreter/profile.h"

namespace sdl {
namespace {

/// A light's transformations act at once, since a `point_at` written after them is not moved.
struct LightDraft {
  Light light;
  std::optional<Object> looks_like;
  std::optional<Object> projected_through;

  void transform(const Transform& step) {
    light = light.transformed(step);
    for (std::optional<Object>* companion : {&looks_like, &projected_through}) {
      if (*companion) (*companion)->parent_from_object = step * (*companion)->parent_from_object;
    }
  }
};

LightDraft draft_of(const Object& declared) {
  LightDraft draft{*declared.light};
  if (declared.children) draft.looks_like = declared.children->front();
  if (declared.extras && !declared.extras->projected_through.empty()) {
    draft.projected_through = declared.extras->projected_through.front();
  }
  draft.transform(declared.parent_from_object);
  return draft;
}

Object read_companion(Reader& in, Keyword name) {
  Block block(in, name);
  Object object = read_object(in);
  object.probe = nullptr;
  block.read_to_end(object_items().into(object));
  return object;
}

void read_looks_like(Reader& in, LightDraft& draft) {
  Object& body = draft.looks_like.emplace(read_companion(in, Keyword::looks_like));
  body.parent_from_object.offset += draft.light.position;
  body.flags.no_shadow = true;
}

double read_cone_size(Reader& in, const Light& light) {
  const double size = in.read_float();
  return light.kind == Light::Kind::Cylinder ? size : std::cos(radians(size));
}

int read_area_count(Reader& in) {
  in.skip_comma();
  const Location at = in.location();
  const int count = in.read_int();
  if (count < 1 || count > limits::area_light_side) {
    in.fail(at, fmt::format("an area light has 1 to {} points along a side, not {}", limits::area_light_side,
                            count));
  }
  return count;
}

void read_area(Reader& in, Light& light) {
  light.area.first_axis = in.read_vector();
  in.skip_comma();
  light.area.second_axis = in.read_vector();
  light.area.first_count = read_area_count(in);
  light.area.second_count = read_area_count(in);
}

void read_photons(Reader& in, Light& light) {
  static const Items<Light> items{
      {Keyword::reflection,
       [](Reader& in, Light& l) { l.photon_reflection = in.read_switch() ? Choice::On : Choice::Off; }},
      {Keyword::refraction,
       [](Reader& in, Light& l) { l.photon_refraction = in.read_switch() ? Choice::On : Choice::Off; }},
      {Keyword::area_light, [](Reader&, Light& l) { l.photon_area = true; }},
  };
  Block(in, Keyword::photons).read_to_end(items.into(light));
}

void skip_color_map(Reader& in, Light&) {
  in.warn(in.last_location(), "a light's 'color_map' is ignored");
  read_color_ramp(in);
}

void set_beam(Light& light, Light::Kind kind, double radius, double falloff) {
  light.kind = kind;
  light.radius = radius;
  light.falloff = falloff;
  light.tightness = 0;
}

const Items<Light>& light_items() {
  static const Items<Light> items{
      {Keyword::spotlight,
       [](Reader&, Light& l) {
         set_beam(l, Light::Kind::Spot, std::cos(radians(30)), std::cos(radians(45)));
       }},
      {Keyword::cylinder,
       [](Reader&, Light& l) {
         set_beam(l, Light::Kind::Cylinder, 0.75, 1);
         l.parallel = true;
       }},
      {Keyword::shadowless, [](Reader&, Light& l) { l.kind = Light::Kind::Shadowless; }},
      {Keyword::parallel, [](Reader&, Light& l) { l.parallel = true; }},
      {Keyword::point_at, [](Reader& in, Light& l) { l.target = in.read_vector(); }},
      {Keyword::radius, [](Reader& in, Light& l) { l.radius = read_cone_size(in, l); }},
      {Keyword::falloff, [](Reader& in, Light& l) { l.falloff = read_cone_size(in, l); }},
      {Keyword::tightness, [](Reader& in, Light& l) { l.tightness = in.read_float(); }},
      {Keyword::fade_distance, [](Reader& in, Light& l) { l.fade_distance = in.read_float(); }},
      {Keyword::fade_power, [](Reader& in, Light& l) { l.fade_power = in.read_float(); }},
      {Keyword::area_light, read_area},
      {Keyword::adaptive, [](Reader& in, Light& l) { l.area.adaptive = in.read_int(); }},
      {Keyword::jitter, [](Reader& in, Light& l) { l.area.jitter = in.read_switch(); }},
      {Keyword::circular, [](Reader& in, Light& l) { l.area.circular = in.read_switch(); }},
      {Keyword::orient, [](Reader& in, Light& l) { l.area.orient = in.read_switch(); }},
      {Keyword::area_illumination, [](Reader& in, Light& l) { l.area.illuminates = in.read_switch(); }},
      {Keyword::media_interaction, [](Reader& in, Light& l) { l.media_interaction = in.read_switch(); }},
      {Keyword::media_attenuation, [](Reader& in, Light& l) { l.media_attenuation = in.read_switch(); }},
      {Keyword::photons, read_photons},
      {Keyword::color_map, skip_color_map},
      {Keyword::colour_map, skip_color_map},
  };
  return items;
}

LightDraft read_start(Reader& in) {
  const Location at = in.location();
  if (const auto declared = in.accept_declared<Object>()) {
    if (declared->kind != Object::Kind::Light) in.fail(at, "this object is not a light source");
    return draft_of(*declared);
  }
  LightDraft draft;
  draft.light.position = in.read_vector();
  in.skip_comma();
  draft.light.color = in.read_color().rgb;
  return draft;
}

}  // namespace

Object read_light(Reader& in) {
  static const Items<LightDraft> companion_items{
      {Keyword::looks_like, read_looks_like},
      {Keyword::projected_through,
       [](Reader& in, LightDraft& d) {
         d.projected_through = read_companion(in, Keyword::projected_through);
       }},
  };
  Block block(in, Keyword::light_source);
  LightDraft draft = read_start(in);
  block.read_to_end(light_items().into(draft.light), companion_items.into(draft),
                    EachTransform{[&](const Transform& step) { draft.transform(step); }});
  Light& light = draft.light;
  light.site = site_number(in, block.location(), Keyword::light_source);
  light.may_fade_by_power_alone |= in.version() >= 3.8;
  if (light.fade_power > 0 && light.fade_distance == 0 && !light.may_fade_by_power_alone)
    in.warn(block.location(), "before #version 3.8, a light without a 'fade_distance' does not fade");
  if (!is_finite(light.position + light.target + light.area.first_axis + light.area.second_axis +
                 Vec3(light.color))) {
    in.fail(block.location(), "a value in this light is infinite or not a number");
  }

  Object object{.kind = Object::Kind::Light, .light = in.arena().make(light)};
  if (draft.looks_like) {
    add_part(in, block, object, *draft.looks_like);
    object.children = std::make_shared<Object::List>(1, *draft.looks_like);
  }
  if (draft.projected_through) {
    add_part(in, block, object, *draft.projected_through);
    object.edit_extras().projected_through = {*draft.projected_through};
  }
  return object;
}

}  // namespace sdl
