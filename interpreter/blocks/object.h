#pragma once

#include <optional>

#include "core/memory/arena.h"
#include "interpreter/blocks/block.h"
#include "scene/object.h"

namespace sdl {

/// The modifiers that every object accepts.
const Items<Object>& object_items();

/// A shape, CSG, light, `object { … }` or object identifier, if one starts here.
std::optional<Object> accept_object(Reader& in);
/// The same, but not an identifier.
std::optional<Object> accept_object_block(Reader& in);
Object read_object(Reader& in);
/// Objects, and transformations that move all of those before them, as in `clipped_by`.
Object::List read_moved_objects(Reader& in, Block& block);
/// Every keyword that starts an object.
std::vector<Keyword> object_keywords();

/// Counts `part` toward the size and depth of `whole`, and fails at the block past a limit.
void add_part(Reader& in, const Block& block, Object& whole, const Object& part);

/// The braces after an object's `radiosity`. Our radiosity samples all objects alike.
void skip_radiosity_importance(Reader& in);

/// An object in a form that rays and points can be tested against, for a pattern or a light.
const Solid* solid_of(Reader& in, const Object& object);

/// Reads the rest of a shape's block: modifiers, mixed with the items of the shape's own `tables`. The shape
/// is made afterwards, so that those items can change it:
///
///     Object object = read_modifiers(block, cone_items.into(options));
///     return with_shape(in, block, std::move(object), Cone::between(…, options));
template <class... Tables>
Object read_modifiers(Block& block, Tables&&... tables) {
  Object object;
  block.read_to_end(tables..., object_items().into(object));
  return object;
}

/// Fails at the block if the shape's bounds show that a number in it is not a number.
Object with_shape(Reader& in, const Block& block, Object object, Shape shape);

template <class S>
Object with_shape(Reader& in, const Block& block, Object object, const S& shape) {
  return with_shape(in, block, std::move(object), Shape(static_cast<const S*>(in.arena().make(shape))));
}

/// An object that has no surface and no inside, to stand for a degenerate shape after a warning.
Object nothing();

}  // namespace sdl
