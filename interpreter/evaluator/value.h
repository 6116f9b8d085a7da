#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "interpreter/evaluator/shared_string.h"
#include "interpreter/reader.h"

namespace sdl {

class Array;
class Dictionary;
struct DataFile;

/// Where a macro stands on its tape, which the evaluator keeps.
struct Macro {
  const Tape* tape;
  const Token* parameters;  ///< Words and commas, up to a `)`.
  const Token* body;
  std::uint32_t parameter_count;
  std::uint32_t name_offset;
  bool has_optional_parameter;
};

/// These two are copied before a write, if others hold them.
using SharedArray = std::shared_ptr<Array>;
using SharedDictionary = std::shared_ptr<Dictionary>;
using SharedFile = std::shared_ptr<DataFile>;

/// Whatever a name can stand for. Only array elements are ever unset.
using Value = std::variant<std::monostate, Numbers, SharedString, SharedArray, SharedDictionary, Entity,
                           Macro, SharedFile>;

inline constexpr std::uint8_t color_size = 5;

inline Numbers numbers_of(double value) { return {{value}}; }
inline Numbers numbers_of(const Vec3& vector) { return {{vector.x, vector.y, vector.z}, 3}; }

/// "a float", "a string", "a pigment".
std::string describe(const Value& value);

/// Takes memory only for the pages that hold a set element, so a declared size costs nothing.
class Array {
 public:
  explicit Array(std::vector<std::uint32_t> sizes);
  /// An empty array of one dimension, which grows.
  Array() : sizes_{0}, element_count_(0), grows_(true) {}
  Array(const Array&) = default;
  ~Array();

  std::span<const std::uint32_t> sizes() const { return sizes_; }
  bool grows() const { return grows_; }

  /// Null if the element is unset. Elements are numbered row by row.
  const Value* find(std::uint32_t element) const {
    const std::size_t page = element / page_size;
    if (page >= pages_.size() || element % page_size >= pages_[page].size()) return nullptr;
    const Value& value = pages_[page][element % page_size];
    return std::holds_alternative<std::monostate>(value) ? nullptr : &value;
  }

  /// Null if there is no such element, and the array cannot grow to have it.
  Value* writable(std::uint32_t element);

  /// Empties the array, and moves the arrays and dictionaries that were in it to `inner`.
  void hand_over(std::vector<Value>& inner);

 private:
  static constexpr std::uint32_t page_size = 256;

  std::vector<std::uint32_t> sizes_;
  std::uint32_t element_count_ = 1;
  bool grows_ = false;
  std::vector<std::vector<Value>> pages_;
};

class Dictionary {
 public:
  Dictionary() = default;
  Dictionary(const Dictionary&) = default;
  ~Dictionary();

  /// Null if there is no such key.
  const Value* find(const std::string& key) const {
    const auto entry = entries_.find(key);
    return entry != entries_.end() ? &entry->second : nullptr;
  }

  /// Adds the key if it is new.
  Value& writable(const std::string& key) { return entries_[key]; }
  void erase(const std::string& key) { entries_.erase(key); }
  /// In no particular order.
  std::vector<std::string_view> keys() const;

  /// As `Array::hand_over`.
  void hand_over(std::vector<Value>& inner);

 private:
  std::unordered_map<std::string, Value> entries_;
};

}  // namespace sdl
