#include "scene/object.h"

#include "core/memory/stack.h"
#include "geometry/solids/solid.h"

namespace sdl {
namespace {

bool is_bare_light(const Object& object) { return object.kind == Object::Kind::Light && !object.children; }

Box3 cut_to(Box3 box, const Object::List& cutters) {
  for (const Object& cutter : cutters) box = overlap(box, solid_extent(cutter, false));
  return box;
}

/// In the object's own space.
Box3 own_solid_extent(const Object& object, bool inverted) {
  if (object.kind == Object::Kind::Shape) return solid_bounds(object.shape, inverted);
  const bool intersects = (object.kind == Object::Kind::Intersection) != inverted;
  Box3 box = intersects ? Box3::everything() : Box3{};
  if (!object.children) return box;
  for (const Object& child : *object.children) {
    if (is_bare_light(child)) continue;
    if (intersects) {
      box = overlap(box, solid_extent(child, inverted));
    } else {
      box.add(solid_extent(child, inverted));
    }
  }
  return box;
}

Box3 own_extent(const Object& object) {
  if (object.kind == Object::Kind::Shape) return bounds(object.shape);
  if (object.kind == Object::Kind::Intersection) return own_solid_extent(object, false);
  Box3 box;
  if (!object.children) return box;
  for (const Object& child : *object.children) box.add(extent(child));
  return box;
}

template <class Measure>
Box3 at_any_depth(const Object& object, Measure measure) {
  if (!object.is_deep()) return measure();
  Box3 box;
  nest([&] { box = measure(); });
  return box;
}

}  // namespace

Object::Extras& Object::edit_extras() {
  const auto copy = extras ? std::make_shared<Extras>(*extras) : std::make_shared<Extras>();
  extras = copy;
  return *copy;
}

void Object::account_for(const Object& part) {
  depth = std::max(depth, part.depth + 1);
  shape_count += part.shape_count;
  moves = moves || part.moves;
}

Transform Object::since(const Transform* earlier) const {
  if (earlier == nullptr) return parent_from_object;
  return *earlier == parent_from_object ? Transform{} : parent_from_object * earlier->inverse();
}

Box3 extent(const Object& object) {
  return at_any_depth(object, [&] {
    Box3 box = own_extent(object);
    if (object.extras) box = cut_to(cut_to(box, object.extras->clips), object.extras->bounds);
    return object.parent_from_object.box(box);
  });
}

Box3 solid_extent(const Object& object, bool inverted) {
  return at_any_depth(object, [&] {
    Box3 box = own_solid_extent(object, inverted != object.inverted);
    if (object.extras) box = cut_to(box, object.extras->clips);
    return object.parent_from_object.box(box);
  });
}

}  // namespace sdl
