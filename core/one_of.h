#pragma once

#include <cstdint>
#include <type_traits>

#include "core/kernel.h"

namespace sdl {

/// A pointer to one of a closed list of types, dispatched by tag. Only a caller of `visit` needs their
/// definitions.
template <class... Types>
class OneOf {
 public:
  OneOf() = default;

  template <class T>
  requires(std::is_same_v<T, Types> || ...) OneOf(const T* pointer) : pointer_(pointer), tag_(tag_of<T>()) {}

  SDL_KERNEL explicit operator bool() const { return pointer_ != nullptr; }

  /// Null if it points to another type.
  template <class T>
  SDL_KERNEL const T* as() const {
    return tag_ == tag_of<T>() ? static_cast<const T*>(pointer_) : nullptr;
  }

  /// Calls `visitor` with a reference to the value. The compiler turns the comparisons into a jump table.
  template <class Visitor>
  SDL_KERNEL void visit(Visitor&& visitor) const {
    static_cast<void>(
        ((tag_ == tag_of<Types>() && (visitor(*static_cast<const Types*>(pointer_)), true)) || ...));
  }

  bool operator==(const OneOf&) const = default;

 private:
  template <class T>
  static consteval std::uint8_t tag_of() {
    std::uint8_t tag = 1;
    static_cast<void>(((std::is_same_v<T, Types> || (++tag, false)) || ...));
    return tag;
  }

  const void* pointer_ = nullptr;
  std::uint8_t tag_ = 0;
};

}  // namespace sdl
