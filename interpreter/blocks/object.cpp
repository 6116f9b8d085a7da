#include "interpreter/blocks/object.h"

#include <fmt/format.h>

#include <utility>

#include "core/limits.h"
#include "interpreter/blocks/light.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/blocks/shapes/readers.h"
#include "interpreter/blocks/statements.h"
#include "interpreter/profile.h"
#include "interpreter/provenance.h"
#include "material/pattern.h"
#include "scene/placement.h"

namespace sdl {
namespace {

Object modified_copy(Block& block, Object object) {
  object.probe = nullptr;
  block.read_to_end(object_items().into(object));
  return object;
}

/// A declared object, whose name has just been passed.
Object use_of(Reader& in, Object declared) {
  if (Provenance* const provenance = provenance_of(in)) declared.use = provenance->note_use(in, declared.use);
  return declared;
}

void note_measuring(Reader& in) {
  if (Provenance* const provenance = provenance_of(in)) provenance->measures_objects = true;
}

/// A table that reads nothing, but lets a misspelt child be recognised.
struct ChildKeywords {
  bool read(Reader&, Keyword) const { return false; }
  void list(std::vector<Keyword>& keywords) const {
    for (const Keyword keyword : object_keywords()) keywords.push_back(keyword);
  }
};

/// Children come first, then modifiers.
Object read_combination(Reader& in, Keyword name, Object::Kind kind) {
  static const Items<Object> group_items{{Keyword::global_lights, [](Reader& in, Object& group) {
                                            group.flags.global_lights = in.read_switch();
                                          }}};
  Block block(in, name);
  Object whole{.kind = kind, .shape_count = 0};
  Object::List children;
  while (std::optional<Object> child = accept_object(in)) {
    if (name == Keyword::difference && !children.empty()) {
      child->inverted = !child->inverted;
      child->probe = nullptr;
    }
    add_part(in, block, whole, *child);
    children.push_back(std::move(*child));
  }
  if (children.empty()) whole.kind = Object::Kind::Union;
  whole.children = std::make_shared<Object::List>(std::move(children));
  if (kind == Object::Kind::LightGroup) {
    block.read_to_end(group_items.into(whole), object_items().into(whole), ChildKeywords{});
  } else {
    block.read_to_end(object_items().into(whole), ChildKeywords{});
  }
  return whole;
}

Object read_wrapper(Reader& in) {
  Block block(in, Keyword::object);
  return modified_copy(block, read_object(in));
}

template <Keyword name, Object::Kind kind>
constexpr ShapeReader combination{name, [](Reader& in) { return read_combination(in, name, kind); }};

constexpr ShapeReader structure_readers[] = {
    {Keyword::object, read_wrapper},
    {Keyword::light_source, read_light},
    combination<Keyword::union_, Object::Kind::Union>,
    combination<Keyword::composite, Object::Kind::Union>,
    combination<Keyword::merge, Object::Kind::Merge>,
    combination<Keyword::intersection, Object::Kind::Intersection>,
    combination<Keyword::difference, Object::Kind::Intersection>,
    combination<Keyword::light_group, Object::Kind::LightGroup>,
};

Object read_recorded(Reader& in, const ShapeReader& reader, Provenance& provenance) {
  Object object = reader.read(in);
  provenance.end_shape(object.shape);
  return object;
}

Object read_own_shape(Reader& in, const ShapeReader& reader, Location at) {
  Provenance* const provenance = provenance_of(in);
  Object object = provenance != nullptr ? read_recorded(in, reader, *provenance) : reader.read(in);
  object.site = site_number(in, at, reader.keyword);
  return object;
}

/// Any shape's block may hold a declared object in place of its numbers: `box { Crate scale 2 }`.
Object read_shape(Reader& in, const ShapeReader& reader) {
  const Location at = in.last_location();
  Provenance* const provenance = provenance_of(in);
  if (provenance != nullptr) provenance->begin_shape(reader.keyword, provenance->site(in, at));
  expect_opening_brace(in, reader.keyword);
  const std::shared_ptr<const Object> declared = in.accept_declared<Object>();
  in.builder().opened_block = at;
  if (declared) {
    if (provenance != nullptr) provenance->end_shape({});
    Object copy = use_of(in, *declared);
    Block block(in, reader.keyword);
    return modified_copy(block, std::move(copy));
  }
  return read_own_shape(in, reader, at);
}

std::optional<Object> accept_any_block(Reader& in) {
  const Keyword keyword = in.peek_keyword();
  for (const ShapeReader& reader : structure_readers) {
    if (reader.keyword != keyword) continue;
    in.advance();
    return reader.read(in);
  }
  for (const ShapeReader& reader : shape_readers()) {
    if (reader.keyword != keyword) continue;
    in.advance();
    return read_shape(in, reader);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Object> accept_object_block(Reader& in) {
  if (in.peek_keyword() == Keyword::none) return std::nullopt;
  std::optional<bool>& is_spoilt = in.builder().object_is_spoilt;
  const std::optional<bool> outer = std::exchange(is_spoilt, false);
  std::optional<Object> object = accept_any_block(in);
  if (*std::exchange(is_spoilt, outer)) object = nothing();
  return object;
}

std::optional<Object> accept_object(Reader& in) {
  // A declared object needs no semicolon, so one that is written is left over.
  while (in.accept(TokenKind::Semicolon)) {
  }
  if (const auto declared = in.accept_declared<Object>()) return use_of(in, *declared);
  return accept_object_block(in);
}

std::vector<Keyword> object_keywords() {
  std::vector<Keyword> keywords;
  for (const ShapeReader& reader : structure_readers) keywords.push_back(reader.keyword);
  for (const ShapeReader& reader : shape_readers()) keywords.push_back(reader.keyword);
  return keywords;
}

Object read_object(Reader& in) {
  std::optional<Object> object = accept_object(in);
  if (!object) in.fail_expected("an object", object_keywords());
  return std::move(*object);
}

void add_part(Reader& in, const Block& block, Object& whole, const Object& part) {
  whole.account_for(part);
  if (whole.depth > limits::object_depth) {
    in.fail(block.location(), fmt::format("objects are nested more than {} deep", limits::object_depth));
  }
  if (whole.shape_count > limits::scene_shapes) {
    in.fail(block.location(), fmt::format("this object has more than {} shapes", limits::scene_shapes));
  }
}

const Solid* solid_of(Reader& in, const Object& object) {
  note_measuring(in);
  return in.arena().keep(probe_of(object))->whole;
}

Object with_shape(Reader& in, const Block& block, Object object, Shape shape) {
  const Box3 box = bounds(shape);
  for (int axis = 0; axis < 3; ++axis) {
    if (std::isnan(box.min[axis]) || std::isnan(box.max[axis])) {
      in.fail(block.location(), "a value in this shape is not a number");
    }
  }
  object.shape = shape;
  return object;
}

Object nothing() { return {.kind = Object::Kind::Union}; }

Vec3 read_max_extent(Reader& in) {
  const Location at = in.location();
  PatternKind kind;
  if (const auto pigment = in.accept_declared<Pigment>()) {
    if (pigment->pattern != nullptr) kind = pigment->pattern->pattern.kind;
  } else if (const auto normal = in.accept_declared<const Normal*>()) {
    if (*normal != nullptr) kind = (*normal)->pattern.kind;
  } else {
    return ObjectProbe(in).extent().max;
  }
  if (const auto* const voxels = kind.as<DensityFile>()) return voxels->size;
  const auto size_of = [](const Bitmap& image) { return Vec3(image.pixels.width, image.pixels.height, 0); };
  if (const auto* const image = kind.as<ImageMap>()) return size_of(image->bitmap);
  if (const auto* const image = kind.as<ImagePattern>()) return size_of(image->bitmap);
  if (const auto* const image = kind.as<BumpMap>()) return size_of(image->bitmap);
  in.fail(at, "a pigment, normal or density has an extent only if it is an image or a 'density_file'");
}

ObjectProbe::ObjectProbe(Reader& in) {
  // Not `accept_declared`: a measurement does not keep the object for good.
  const Entity* const entity = in.peek_entity();
  if (entity == nullptr || !entity->is<Object>()) in.fail_expected("an object identifier");
  note_measuring(in);
  storage_ = entity->storage;
  object_ = entity->as<Object>();
  in.advance();
}

Box3 ObjectProbe::extent() const {
  // Scenes do arithmetic with the extent of endless objects, and expect POV-Ray's finite stand-in.
  constexpr double endless = 1e10;
  const Object& object = *object_;
  Box3 box = sdl::extent(object);
  if (object.kind == Object::Kind::Shape && !object.extras) {
    Arena scratch;
    const Shape moved = transformed(scratch, object.shape, object.parent_from_object);
    if (moved.as<Sphere>() != nullptr || moved.as<Triangle>() != nullptr) box = bounds(moved);
  }
  if (box.empty()) return {Vec3(0), Vec3(0)};
  return box.finite() ? box : overlap(box, Box3::around(Vec3(0), Vec3(endless)));
}

bool ObjectProbe::contains(const Vec3& point) const {
  return sdl::contains(*probe_of(*object_)->whole, point);
}

TracedPoint ObjectProbe::trace(const Vec3& origin, const Vec3& direction) const {
  const Ray ray{origin, unit_or(direction, Vec3(0))};
  if (ray.direction == Vec3(0) || !is_finite(origin)) return {};
  const Aggregate& surfaces = probe_of(*object_)->surfaces;
  // Scenes trace again from a point that they found, and expect the next surface.
  for (double from = 0;;) {
    HitSink sink(ray, {from, infinity});
    surfaces.intersect(sink);
    const Hit& hit = sink.hit();
    if (!hit) return {};
    from = clearance(*hit.solid, origin, 0);
    if (hit.t > from) return {ray.at(hit.t), world_surface(hit, ray.at(hit.t), 0).smooth_normal};
  }
}

}  // namespace sdl
