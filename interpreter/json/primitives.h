#pragma once

#include <functional>

#include "interpreter/json/writer.h"

namespace sdl {

/// Writes one object. `write_material` is called, inside its braces, with the value of its "material".
void write_primitive(TokenWriter& out, const JsonValue& primitive,
                     const std::function<void(const JsonValue&)>& write_material);

/// Whether it is a plane without a size.
bool is_endless(const JsonValue& primitive);

}  // namespace sdl
