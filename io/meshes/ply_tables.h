#pragma once

#include "io/meshes/formats.h"

namespace sdl {

/// A PLY file as tables of numbers, whatever they mean. Throws `InputError`.
class PlyTables {
 public:
  struct Property {
    std::string name;  ///< In lower case.
    StoredType type;
    std::optional<StoredType> count_type;  ///< For a list.
  };

  struct Element {
    std::string name;  ///< In lower case.
    std::uint32_t count = 0;
    std::vector<Property> properties;

    /// The number of the first of these properties that it has, or -1.
    int find(std::initializer_list<std::string_view> names, bool as_list = false) const;
  };

  /// The values of each property of one entry.
  using Entry = std::vector<std::vector<double>>;

  /// Reads the header. The counts are then known to fit in the file.
  explicit PlyTables(std::string_view bytes);

  /// Entries must be read in the file's order.
  const Entry& read_entry(const Element& element);
  /// Adds the place of the last entry.
  [[noreturn]] void fail(std::string_view message) const;

  std::vector<Element> elements;
  std::vector<std::string_view> comments;

 private:
  std::string_view take_line();
  bool declare(const std::string& keyword, std::string_view rest);
  double take_value(StoredType type);
  [[noreturn]] void fail_as_short() const;

  std::string_view bytes_;
  std::string_view rest_;
  std::string_view line_;  ///< What is left of the present one, in a text.
  char line_end_;
  bool has_format_ = false;
  std::optional<std::endian> order_;  ///< None for a text.
  Entry entry_;
};

}  // namespace sdl
