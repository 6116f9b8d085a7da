#include "interpreter/blocks/materials.h"

#include <utility>

#include "interpreter/blocks/materials/layer_parts.h"
#include "interpreter/blocks/transform.h"
#include "interpreter/profile.h"
#include "material/pattern.h"

namespace sdl {
namespace {

template <class T>
std::span<const T> with_one_more(Reader& in, std::span<const T> list, const T& added) {
  if (list.size() >= limits::texture_layers) {
    in.fail(in.last_location(),
            "there are more than " + std::to_string(list.size()) + " of these blocks in one");
  }
  std::vector<T> longer(list.begin(), list.end());
  longer.push_back(added);
  return in.arena().intern_list(std::move(longer));
}

bool is_plain_falloff(const Pigment& density) {
  if (density.pattern == nullptr) return true;
  const Pattern& pattern = density.pattern->pattern;
  return (pattern.is<Falloff>() || pattern.is<Boxed>() || pattern.is<Gradient>()) &&
         !pattern.stirs_points() && !pattern.placement.has_warps() && density.pattern->traits.patterns == 1;
}

/// Where one density is 0, those after it are not worked out. So the cheap ones, which shape a medium, go
/// first.
void add_density(Reader& in, Media& media) {
  const std::span<const Pigment> all = with_one_more(in, media.densities, read_density(in));
  std::vector<Pigment> sorted(all.begin(), all.end());
  std::stable_partition(sorted.begin(), sorted.end(), is_plain_falloff);
  media.densities = in.arena().intern_list(std::move(sorted));
}

void read_scattering(Reader& in, Media& media) {
  static const Items<Media> items{
      {Keyword::eccentricity, [](Reader& in, Media& m) { m.eccentricity = in.read_float(); }},
      {Keyword::extinction, [](Reader& in, Media& m) { m.extinction = in.read_float(); }},
  };
  Block block(in, Keyword::scattering);
  media.phase = Media::Phase(read_int_or(in, Keyword::scattering, 1, 5, 1));
  in.skip_comma();
  media.scattering = in.read_color().rgb;
  block.read_to_end(items.into(media));
}

void read_samples(Reader& in, Media& media) {
  media.min_samples = media.max_samples = read_int_within(in, Keyword::samples, 1, limits::samples);
  in.skip_comma();
  if (!in.at_numbers()) return;
  media.max_samples = std::max(media.min_samples, read_int_within(in, Keyword::samples, 0, limits::samples));
}

const Items<Media>& media_items() {
  static const Items<Media> items{
      {Keyword::absorption, [](Reader& in, Media& m) { m.absorption = in.read_color().rgb; }},
      {Keyword::emission, [](Reader& in, Media& m) { m.emission = in.read_color().rgb; }},
      {Keyword::scattering, read_scattering},
      {Keyword::density, add_density},
      {Keyword::method, [](Reader& in, Media& m) { m.method = read_int_within(in, Keyword::method, 1, 3); }},
      {Keyword::intervals,
       [](Reader& in, Media& m) {
         m.intervals = read_int_within(in, Keyword::intervals, 1, limits::samples);
       }},
      {Keyword::samples, read_samples},
      {Keyword::aa_level,
       [](Reader& in, Media& m) {
         m.aa_level = read_int_within(in, Keyword::aa_level, 1, limits::media_aa_level);
       }},
      {Keyword::aa_threshold, [](Reader& in, Media& m) { m.aa_threshold = in.read_float(); }},
      {Keyword::jitter, [](Reader& in, Media& m) { m.jitter = in.read_float(); }},
      {Keyword::ratio, [](Reader& in, Media& m) { m.ratio = in.read_float(); }},
      {Keyword::confidence, [](Reader& in, Media& m) { m.confidence = in.read_float(); }},
      {Keyword::variance, [](Reader& in, Media& m) { m.variance = in.read_float(); }},
      {Keyword::collect, [](Reader& in, Media& m) { m.collects_photons = in.read_switch(); }},
  };
  return items;
}

/// Exporters write 0 for none.
void read_ior(Reader& in, Interior& interior) {
  const auto ior = static_cast<float>(in.read_float());
  interior.ior = ior == 0 ? 1 : ior;
  interior.has_ior = true;
}

const Items<Interior>& interior_items() {
  constexpr auto fade_color = [](Reader& in, Interior& i) { i.fade_color = in.read_color().rgb; };
  static const Items<Interior> items{
      {Keyword::ior, read_ior},
      {Keyword::caustics, [](Reader& in, Interior& i) { i.caustics = 45 * in.read_float(); }},
      {Keyword::dispersion, [](Reader& in, Interior& i) { i.dispersion = in.read_float(); }},
      {Keyword::dispersion_samples,
       [](Reader& in, Interior& i) {
         i.dispersion_samples =
             read_int_within(in, Keyword::dispersion_samples, 1, limits::dispersion_samples);
       }},
      {Keyword::fade_distance, [](Reader& in, Interior& i) { i.fade_distance = in.read_float(); }},
      {Keyword::fade_power, [](Reader& in, Interior& i) { i.fade_power = in.read_float(); }},
      {Keyword::fade_color, fade_color},
      {Keyword::fade_colour, fade_color},
      {Keyword::media, [](Reader& in, Interior& i) { i.media = with_one_more(in, i.media, read_media(in)); }},
      {Keyword::refraction,
       [](Reader& in, Interior&) {
         in.warn(in.last_location(), "'refraction' has no effect in an interior; 'ior' alone bends light");
         in.read_float();
       }},
  };
  return items;
}

const Items<Material>& material_items() {
  static const Items<Material> items{
      {Keyword::texture, [](Reader& in, Material& m) { m.texture = read_layers(in, m.texture); }},
      {Keyword::interior_texture,
       [](Reader& in, Material& m) {
         const Location at = in.last_location();
         m.interior_texture = layer_over(in, at, read_texture(in), m.interior_texture);
       }},
      {Keyword::interior, [](Reader& in, Material& m) { m.interior = read_interior(in, m.interior); }},
  };
  return items;
}

void transform_material(Arena& arena, Material& material, const Transform& transform) {
  material.texture = transformed(arena, material.texture, transform);
  material.interior_texture = transformed(arena, material.interior_texture, transform);
  if (material.interior != nullptr && !material.interior->media.empty()) {
    material.interior = arena.make(transformed(arena, *material.interior, transform));
  }
}

template <Keyword Name, auto Read>
Items<std::optional<Entity>>::Item declarable() {
  return {Name, [](Reader& in, std::optional<Entity>& entity) { entity = Entity::of(Name, Read(in)); }};
}

const Texture* read_declared_texture(Reader& in) { return read_layers(in); }
Material read_declared_material(Reader& in) { return read_material(in, {}); }
const Interior* read_declared_interior(Reader& in) { return read_interior(in, nullptr); }

const Finish* read_declared_finish(Reader& in) {
  return read_block(in, Keyword::finish, FinishBody(default_layer(in).finish));
}

}  // namespace

Media read_media(Reader& in) {
  Block block(in, Keyword::media);
  Media media =
      in.version() < 3.5 ? Media{.method = 1, .intervals = 10, .min_samples = 1, .max_samples = 1} : Media{};
  if (const auto declared = in.accept_declared<Media>()) media = *declared;
  if (media.site == 0) media.site = site_number(in, block.location(), Keyword::media);
  block.read_to_end(media_items().into(media), EachTransform{[&](const Transform& step) {
                      media = transformed(in.arena(), media, step);
                    }});
  return media;
}

const Interior* read_interior(Reader& in, const Interior* base) {
  Block block(in, Keyword::interior);
  if (const auto declared = in.accept_declared<const Interior*>()) base = *declared;
  Interior interior = base != nullptr ? *base : Interior{};
  block.read_to_end(interior_items().into(interior));
  return in.arena().make(interior);
}

Material read_material(Reader& in, Material base) {
  Block block(in, Keyword::material);
  Material material{.interior = std::exchange(base.interior, nullptr)};
  if (const auto declared = in.accept_declared<Material>()) {
    material = *declared;
    base.interior_texture = nullptr;
  }
  block.read_to_end(material_items().into(material), EachTransform{[&](const Transform& step) {
                      transform_material(in.arena(), material, step);
                      transform_material(in.arena(), base, step);
                    }});
  return {laid_on(in, block.location(), material.texture, base.texture),
          laid_on(in, block.location(), material.interior_texture, base.interior_texture), material.interior};
}

std::optional<Entity> read_material_entity(Reader& in) {
  static const Items<std::optional<Entity>> items{
      declarable<Keyword::texture, read_declared_texture>(),
      declarable<Keyword::pigment, read_pigment>(),
      declarable<Keyword::normal, read_normal>(),
      declarable<Keyword::finish, read_declared_finish>(),
      declarable<Keyword::material, read_declared_material>(),
      declarable<Keyword::interior, read_declared_interior>(),
      declarable<Keyword::media, read_media>(),
      declarable<Keyword::density, read_density>(),
      declarable<Keyword::color_map, read_color_map>(),
      declarable<Keyword::colour_map, read_color_map>(),
      declarable<Keyword::pigment_map, read_pigment_map>(),
      declarable<Keyword::density_map, read_density_map>(),
      declarable<Keyword::normal_map, read_normal_map>(),
      declarable<Keyword::slope_map, read_slope_map>(),
      declarable<Keyword::texture_map, read_texture_map>(),
  };
  std::optional<Entity> entity;
  items.into(entity).read(in, in.peek_keyword());
  return entity;
}

}  // namespace sdl
