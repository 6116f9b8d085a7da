#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/object.h"
#include "interpreter/blocks/transform.h"

namespace sdl {
namespace {

template <class T>
Object::Attached<T> attached_now(Reader& in, const Object& object, const T* item,
                                 bool follows_transforms = true) {
  if (!follows_transforms || object.parent_from_object.is_identity()) return {item};
  return {item, in.arena().make(object.parent_from_object)};
}

/// A plain texture's place counts only if the object is moved, and then given a pattern. This stands for the
/// object's transform until it is moved, which spares exporters a copy for each object.
const Transform not_moved_since;

Object::Attached<Texture> attached_now(Reader& in, const Object& object, const Texture* texture) {
  if (texture->traits.uniform) return {texture, &not_moved_since};
  return attached_now<Texture>(in, object, texture);
}

/// The texture as the transformations since its attachment have left it, ready to be changed.
const Texture* as_it_stands(Reader& in, const Object& object, const Object::Attached<Texture>& attached) {
  if (attached.item == nullptr || attached.item->traits.uniform || object.flags.uv_mapping)
    return attached.item;
  const Transform since = object.since(attached.earlier);
  return since.is_identity() ? attached.item : transformed(in.arena(), attached.item, since);
}

/// A second texture lies over the first, even one that came with a declared object.
Object::Attached<Texture> read_layer(Reader& in, Object& object, const Object::Attached<Texture>& existing) {
  const Location at = in.last_location();
  const Texture* const top = read_texture(in);
  return attached_now(in, object, laid_on(in, at, top, as_it_stands(in, object, existing)));
}

template <Keyword part>
void read_part(Reader& in, Object& object) {
  Object::Attached<Texture>& attached = object.texture;
  const bool is_plain_and_moved = attached.item != nullptr && attached.item->traits.uniform &&
                                  attached.earlier != &not_moved_since && !object.flags.uv_mapping;
  if (!is_plain_and_moved) {
    attached = attached_now(in, object, read_texture_part(in, part, as_it_stands(in, object, attached)));
    return;
  }
  const Transform since = object.since(attached.earlier);
  attached.item = read_texture_part(in, part, attached.item, &since);
  if (!attached.item->traits.uniform) attached = attached_now(in, object, attached.item);
}

const Interior* interior_as_it_stands(Reader& in, const Object& object) {
  const Interior* const interior = object.interior.item;
  if (interior == nullptr || interior->media.empty()) return interior;
  return in.arena().make(transformed(in.arena(), *interior, object.since(object.interior.earlier)));
}

void attach_interior(Reader& in, Object& object, const Interior* interior) {
  object.interior = attached_now(in, object, interior, interior != nullptr && !interior->media.empty());
}

void read_object_interior(Reader& in, Object& object) {
  attach_interior(in, object, read_interior(in, interior_as_it_stands(in, object)));
}

void read_object_material(Reader& in, Object& object) {
  const Texture* const inner =
      object.extras ? as_it_stands(in, object, object.extras->interior_texture) : nullptr;
  const Material material =
      read_material(in, {as_it_stands(in, object, object.texture), inner, interior_as_it_stands(in, object)});
  if (material.texture != nullptr) object.texture = attached_now(in, object, material.texture);
  attach_interior(in, object, material.interior);
  if (material.interior_texture != nullptr) {
    object.edit_extras().interior_texture = attached_now(in, object, material.interior_texture);
  } else if (inner != nullptr) {
    object.edit_extras().interior_texture = {};
  }
}

/// `clipped_by` and `bounded_by`, each of which may name the other in place of objects.
void read_helpers(Reader& in, Object& object, Keyword name) {
  Block block(in, name);
  Object::Extras& extras = object.edit_extras();
  const bool clips = name == Keyword::clipped_by;
  Object::List& list = clips ? extras.clips : extras.bounds;
  const std::size_t first = list.size();
  if (in.accept(clips ? Keyword::bounded_by : Keyword::clipped_by)) {
    const Object::List& other = clips ? extras.bounds : extras.clips;
    list.insert(list.end(), other.begin(), other.end());
  }
  for (Object& helper : read_moved_objects(in, block)) {
    helper.parent_from_object = object.parent_from_object.inverse() * helper.parent_from_object;
    list.push_back(std::move(helper));
  }
  for (const Object& helper : std::span(list).subspan(first)) add_part(in, block, object, helper);
  block.close();
}

Choice read_choice(Reader& in) { return in.read_switch() ? Choice::On : Choice::Off; }

void read_photons(Reader& in, Object& object) {
  static const Items<PhotonFlags> items{
      {Keyword::target,
       [](Reader& in, PhotonFlags& flags) {
         flags.spacing = static_cast<float>(in.accept_float().value_or(1));
       }},
      {Keyword::reflection, [](Reader& in, PhotonFlags& flags) { flags.reflection = read_choice(in); }},
      {Keyword::refraction, [](Reader& in, PhotonFlags& flags) { flags.refraction = read_choice(in); }},
      {Keyword::collect, [](Reader& in, PhotonFlags& flags) { flags.collect = read_choice(in); }},
      {Keyword::pass_through, [](Reader& in, PhotonFlags& flags) { flags.pass_through = read_choice(in); }},
  };
  Block(in, Keyword::photons).read_to_end(items.into(object.edit_extras().photons));
}

void read_motion(Reader& in, Object& object) {
  static const Items<Movement> items{
      {Keyword::translate, [](Reader& in, Movement& movement) { movement.translation += in.read_vector(); }},
      {Keyword::rotate, [](Reader& in, Movement& movement) { movement.rotation_degrees = in.read_vector(); }},
      {Keyword::scale, [](Reader& in, Movement& movement) { movement.scale = in.read_vector(); }},
  };
  Block block(in, Keyword::motion);
  // Each is a movement of its own, so that they act in the order written.
  for (Movement movement; block.read_item(items.into(movement)); movement = {}) {
    if (!is_finite(movement.translation + movement.rotation_degrees + movement.scale) ||
        min_component(movement.scale) <= 0) {
      in.fail(block.location(), "a motion needs finite amounts, and scale factors above 0");
    }
    object.edit_extras().movements.push_back({movement, object.parent_from_object});
    object.moves = true;
  }
  Movement unused;
  block.close(items.into(unused));
}

/// For switches that choose among POV-Ray's methods, where we have one that serves.
void skip_switch(Reader& in, Object&) { in.read_switch(); }

void skip_color(Reader& in, Object&) {
  in.warn(in.last_location(), "a colour outside a 'pigment' is ignored");
  in.read_color();
}

template <Keyword keyword>
void read_transformation(Reader& in, Object& object) {
  const Location at = in.last_location();
  if (object.texture.earlier == &not_moved_since)
    object.texture = attached_now<Texture>(in, object, object.texture.item);
  transform_items().read(in, keyword, object.parent_from_object);
  if (!object.parent_from_object.is_invertible()) {
    in.fail(at, "this transformation makes the object too small or too large to work with");
  }
}

}  // namespace

Object::List read_moved_objects(Reader& in, Block& block) {
  Object::List objects;
  const EachTransform moves_all{[&](const Transform& step) {
    for (Object& object : objects) object.parent_from_object = step * object.parent_from_object;
  }};
  do {
    while (std::optional<Object> object = accept_object(in)) {
      objects.push_back(std::move(*object));
      objects.back().probe = nullptr;
    }
  } while (block.read_item(moves_all));
  return objects;
}

void skip_radiosity_importance(Reader& in) {
  Block block(in, Keyword::radiosity);
  while (in.accept(Keyword::importance)) in.read_float();
  block.close();
}

const Items<Object>& object_items() {
  static const Items<Object> items{
      {Keyword::translate, read_transformation<Keyword::translate>},
      {Keyword::rotate, read_transformation<Keyword::rotate>},
      {Keyword::scale, read_transformation<Keyword::scale>},
      {Keyword::matrix, read_transformation<Keyword::matrix>},
      {Keyword::transform, read_transformation<Keyword::transform>},
      {Keyword::motion, read_motion},
      {Keyword::texture, [](Reader& in, Object& o) { o.texture = read_layer(in, o, o.texture); }},
      {Keyword::interior_texture,
       [](Reader& in, Object& o) {
         Object::Attached<Texture>& inner = o.edit_extras().interior_texture;
         inner = read_layer(in, o, inner);
       }},
      {Keyword::pigment, read_part<Keyword::pigment>},
      {Keyword::normal, read_part<Keyword::normal>},
      {Keyword::finish, read_part<Keyword::finish>},
      {Keyword::interior, read_object_interior},
      {Keyword::material, read_object_material},
      {Keyword::clipped_by, [](Reader& in, Object& o) { read_helpers(in, o, Keyword::clipped_by); }},
      {Keyword::bounded_by, [](Reader& in, Object& o) { read_helpers(in, o, Keyword::bounded_by); }},
      {Keyword::photons, read_photons},
      {Keyword::radiosity, [](Reader& in, Object&) { skip_radiosity_importance(in); }},
      {Keyword::inverse, [](Reader&, Object& o) { o.inverted = !o.inverted; }},
      {Keyword::hollow,
       [](Reader& in, Object& o) {
         o.flags.hollow = in.read_switch();
         o.flags.hollow_is_set = true;
       }},
      {Keyword::no_shadow, [](Reader& in, Object& o) { o.flags.no_shadow = in.read_switch(); }},
      {Keyword::no_image, [](Reader& in, Object& o) { o.flags.no_image = in.read_switch(); }},
      {Keyword::no_reflection, [](Reader& in, Object& o) { o.flags.no_reflection = in.read_switch(); }},
      {Keyword::no_radiosity, [](Reader& in, Object& o) { o.flags.no_radiosity = in.read_switch(); }},
      {Keyword::shadow_catcher, [](Reader& in, Object& o) { o.flags.shadow_catcher = in.read_switch(); }},
      {Keyword::double_illuminate,
       [](Reader& in, Object& o) { o.flags.double_illuminate = in.read_switch(); }},
      {Keyword::uv_mapping, [](Reader&, Object& o) { o.flags.uv_mapping = true; }},
      {Keyword::cutaway_textures, [](Reader&, Object& o) { o.flags.cutaway_textures = true; }},
      {Keyword::sturm, skip_switch},
      {Keyword::hierarchy, skip_switch},
      {Keyword::split_union, skip_switch},
      // The oldest scenes give an object a colour for quick previews.
      {Keyword::color, skip_color},
      {Keyword::colour, skip_color},
      {Keyword::rgb, skip_color},
      {Keyword::rgbf, skip_color},
      {Keyword::rgbt, skip_color},
      {Keyword::rgbft, skip_color},
      {Keyword::srgb, skip_color},
      {Keyword::srgbf, skip_color},
      {Keyword::srgbt, skip_color},
      {Keyword::srgbft, skip_color},
      {Keyword::red, skip_color},
      {Keyword::green, skip_color},
      {Keyword::blue, skip_color},
  };
  return items;
}

}  // namespace sdl
