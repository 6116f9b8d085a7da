#pragma once

#include <functional>

#include "interpreter/json/writer.h"

namespace sdl {

/// What a primitive needs of the scene around it.
struct PrimitiveContext {
  const Names& definitions;
  /// Tells whether the material has media.
  std::function<bool(const JsonValue&)> write_material;
};

/// Writes one object.
void write_primitive(TokenWriter& out, const JsonValue& primitive, const PrimitiveContext& context);

bool is_endless(const JsonValue& primitive);

}  // namespace sdl
