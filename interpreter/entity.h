#pragma once

#include <memory>
#include <typeinfo>

#include "interpreter/syntax/keywords.h"

namespace sdl {

class Arena;

/// A declared block, such as an object, a pigment or a camera. The evaluator stores and passes it without
/// looking inside.
class Entity {
 public:
  /// `kind` is the word that messages use for it.
  template <class T>
  Entity(Keyword kind, std::shared_ptr<const T> value)
      : value_(std::move(value)), type_(&typeid(T)), kind_(kind) {}

  template <class T>
  static Entity of(Keyword kind, T value) {
    return Entity(kind, std::shared_ptr<const T>(std::make_shared<T>(std::move(value))));
  }

  Keyword kind() const { return kind_; }

  /// Holds the plain data that the value points to, so that it goes with the last use of the value. Null if
  /// there is none, or the scene's arena has it.
  std::shared_ptr<Arena> storage;

  template <class T>
  bool is() const {
    return *type_ == typeid(T);
  }

  /// Null if it holds another type.
  template <class T>
  std::shared_ptr<const T> as() const {
    return is<T>() ? std::static_pointer_cast<const T>(value_) : nullptr;
  }

 private:
  std::shared_ptr<const void> value_;
  const std::type_info* type_;
  Keyword kind_;
};

}  // namespace sdl
