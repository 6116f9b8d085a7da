#include "interpreter/blocks/statements.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "interpreter/blocks/atmosphere.h"
#include "interpreter/blocks/camera.h"
#include "interpreter/blocks/function.h"
#include "interpreter/blocks/global_settings.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/object.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/blocks/shapes/implicit.h"
#include "interpreter/blocks/spline.h"
#include "interpreter/blocks/transform.h"
#include "interpreter/evaluator/evaluator.h"
#include "interpreter/provenance.h"
#include "scene/contents.h"
#include "scene/scene.h"

namespace sdl {
namespace {

void set_background(Reader& in, SceneContents& contents) {
  contents.background = read_background(in);
  if (in.version() < 3.7) contents.background.color.filter = contents.background.color.transmit = 0;
}

void set_camera(Reader& in, SceneContents& contents) {
  Provenance* const provenance = provenance_of(in);
  if (provenance != nullptr) provenance->begin_camera(in);
  const DeclaredCamera declared = read_scene_camera(in);
  contents.camera = declared.camera;
  if (provenance != nullptr) provenance->end_camera(in, declared);
}

const Items<SceneContents>& scene_items() {
  static const Items<SceneContents> items{
      {Keyword::camera, set_camera},
      {Keyword::background, set_background},
      {Keyword::sky_sphere, [](Reader& in, SceneContents& c) { c.sky = read_sky_sphere(in); }},
      {Keyword::fog, [](Reader& in, SceneContents& c) { c.fogs.push_back(read_fog(in)); }},
      {Keyword::rainbow, [](Reader& in, SceneContents& c) { c.rainbows.push_back(read_rainbow(in)); }},
      {Keyword::media, [](Reader& in, SceneContents& c) { c.media.push_back(read_media(in)); }},
      {Keyword::global_settings, [](Reader& in, SceneContents&) { read_global_settings(in); }},
      // The oldest scenes write these outside global_settings.
      {Keyword::max_intersections, [](Reader& in, SceneContents&) { in.read_float(); }},
      {Keyword::max_trace_level,
       [](Reader& in, SceneContents&) {
         in.scene().settings.max_trace_level = std::clamp(in.read_int(), 1, limits::trace_level);
       }},
  };
  return items;
}

template <Keyword kind, auto read>
constexpr Items<std::optional<Entity>>::Item declarable_block{
    kind, [](Reader& in, std::optional<Entity>& entity) { entity = Entity::of(kind, read(in)); }};

template <Keyword part>
void read_default_part(Reader& in, SceneBuilder& builder) {
  builder.default_texture = read_texture_part(in, part, nullptr);
}

std::optional<Entity> read_declarable(Reader& in) {
  static const Items<std::optional<Entity>> items{
      declarable_block<Keyword::camera, read_camera>,
      declarable_block<Keyword::fog, read_fog>,
      declarable_block<Keyword::rainbow, read_rainbow>,
      declarable_block<Keyword::sky_sphere, read_sky_sphere>,
      declarable_block<Keyword::function, read_function>,
      declarable_block<Keyword::spline, read_spline>,
      declarable_block<Keyword::transform, read_transform>,
  };
  const Keyword keyword = in.peek_keyword();
  if (keyword == Keyword::none) return std::nullopt;
  std::optional<Entity> entity;
  if (items.into(entity).read(in, keyword)) return entity;
  if (std::optional<Object> object = accept_object_block(in))
    return Entity::of(Keyword::object, std::move(*object));
  return read_material_entity(in);
}

}  // namespace

void read_statement(Reader& in) {
  SceneContents& contents = *in.scene().contents;
  const Location at = in.location();
  Provenance* const provenance = provenance_of(in);
  const Provenance::Site site = provenance != nullptr ? provenance->site(in, at) : Provenance::Site{};
  if (const std::optional<Object> object = accept_object(in)) {
    if (contents.placed.solids.size() + contents.unplaced_shapes + object->shape_count >
        limits::scene_shapes) {
      in.fail(at, fmt::format("the scene has more than {} shapes", limits::scene_shapes));
    }
    if (provenance == nullptr) return contents.add(in.arena(), *object, default_texture(in));
    provenance->statements.push_back({site, *object, default_texture(in)});
    contents.unplaced_shapes += object->shape_count;
  } else if (in.peek().kind != TokenKind::End && !scene_items().into(contents).read(in, in.peek_keyword())) {
    std::vector<Keyword> accepted = object_keywords();
    scene_items().into(contents).list(accepted);
    in.fail_expected("an object, a camera or another statement", accepted);
  }
}

std::optional<Entity> read_entity(Reader& in) {
  // The preview knows shapes by their addresses, which must not be used again.
  if (provenance_of(in) != nullptr) return read_declarable(in);
  auto storage = std::make_shared<Arena>();
  const ArenaChoice choice(in.builder(), *storage);
  std::optional<Entity> entity = read_declarable(in);
  if (entity) entity->storage = Arena::completed(std::move(storage));
  return entity;
}

void read_defaults(Reader& in) {
  static const Items<SceneBuilder> items{
      {Keyword::texture,
       [](Reader& in, SceneBuilder& builder) { builder.default_texture = read_texture(in); }},
      {Keyword::pigment, read_default_part<Keyword::pigment>},
      {Keyword::normal, read_default_part<Keyword::normal>},
      {Keyword::finish, read_default_part<Keyword::finish>},
      {Keyword::camera,
       [](Reader& in, SceneBuilder& builder) {
         builder.shared<std::optional<DeclaredCamera>>() = read_camera(in);
       }},
      {Keyword::radiosity, [](Reader& in, SceneBuilder&) { skip_radiosity_importance(in); }},
  };
  const ArenaChoice lasting(in.builder(), in.scene().arena);
  Block(in, Keyword::default_).read_to_end(items.into(in.builder()));
}

void finish_scene(Reader& in) {
  Scene& scene = in.scene();
  GlobalSettings& settings = scene.settings;
  settings.old_version = in.version() < 3.7;
  settings.is_version_3_8 = in.version() >= 3.8;
  if (!settings.old_version && !settings.gamma) settings.gamma = Gamma::linear();
  if (!settings.noise_generator_is_set) settings.noise.generator = default_noise_generator(in.version());
  const LightFile& asked = in.evaluator().request.radiosity_file;
  if (!asked.load.empty()) scene.light_files.radiosity.load = asked.load;
  if (!asked.save.empty()) scene.light_files.radiosity.save = asked.save;
  if (!settings.radiosity) scene.light_files.radiosity = {};
  if (!scene.contents->camera) scene.contents->camera = default_camera(in).camera;
  if (provenance_of(in) != nullptr) return;
  scene.finish();
  warn_of_holes(in);
}

}  // namespace sdl
