#pragma once

#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "interpreter/evaluator/shared_string.h"
#include "interpreter/reader.h"

namespace sdl {

class Array;
struct DataFile;

/// Where a macro stands on its tape, which the evaluator keeps.
struct Macro {
  const Tape* tape;
  const Token* parameters;  ///< Words and commas, up to a `)`.
  const Token* body;
  std::uint32_t parameter_count;
  std::uint32_t name_offset;
};

using SharedArray = std::shared_ptr<Array>;  ///< Copied before a write, if others hold it.
using SharedFile = std::shared_ptr<DataFile>;

/// Whatever a name can stand for. Only array elements are ever unset.
using Value = std::variant<std::monostate, Numbers, SharedString, SharedArray, Entity, Macro, SharedFile>;

inline constexpr std::uint8_t color_size = 5;

inline Numbers numbers_of(double value) { return {{value}}; }
inline Numbers numbers_of(const Vec3& vector) { return {{vector.x, vector.y, vector.z}, 3}; }

/// "a float", "a string", "a pigment".
std::string describe(const Value& value);

/// Takes memory only for the pages that hold a set element, so a declared size costs nothing.
class Array {
 public:
  explicit Array(std::vector<std::uint32_t> sizes);
  Array(const Array&) = default;
  ~Array();

  std::span<const std::uint32_t> sizes() const { return sizes_; }

  /// Null if the element is unset. Elements are numbered row by row.
  const Value* find(std::uint32_t element) const {
    const std::size_t page = element / page_size;
    if (page >= pages_.size() || element % page_size >= pages_[page].size()) return nullptr;
    const Value& value = pages_[page][element % page_size];
    return std::holds_alternative<std::monostate>(value) ? nullptr : &value;
  }

  /// Null if there is no such element.
  Value* writable(std::uint32_t element);

 private:
  static constexpr std::uint32_t page_size = 256;

  void hand_over_inner_arrays(std::vector<SharedArray>& inner);

  std::vector<std::uint32_t> sizes_;
  std::uint32_t element_count_ = 1;
  std::vector<std::vector<Value>> pages_;
};

}  // namespace sdl
