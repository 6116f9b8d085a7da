#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace sdl {

/// What a PLY file declares. Assimp hangs on a malformed header, allocates whatever a count claims, and makes
/// up what the file then lacks, so this is checked first. Throws `InputError`.
class PlyOutline {
 public:
  explicit PlyOutline(std::string_view bytes) {
    for (std::size_t start = 0, number = 1;; start = header_end + 1, ++number) {
      header_end = bytes.find('\n', start);
      if (header_end == std::string_view::npos) throw InputError("its header has no 'end_header'");
      std::string_view line = bytes.substr(start, header_end - start);
      if (line.ends_with('\r')) line.remove_suffix(1);
      // Assimp would end the line at any of these.
      const bool is_one_line = line.find_first_of(std::string_view("\0\f\r", 3)) == std::string_view::npos;
      const std::string_view keyword = take_word(line);
      if (is_one_line && keyword == "end_header" && take_word(line).empty()) return;
      if (!is_one_line || !declare(keyword, line))
        throw InputError(fmt::format("line {} of its header is damaged", number));
    }
  }

  void check_body(std::string_view body) const {
    double entries = 0;
    for (const Element& element : elements_) entries += element.count;
    for (const Element& element : elements_) {
      for (std::uint32_t i = 0; i < element.count; ++i) {
        if (!(is_text ? take_text(element, body) : take_binary(element, body))) {
          throw InputError(fmt::format("it is too short for the {} entries that it declares", entries));
        }
      }
    }
  }

  std::size_t header_end = 0;  ///< The place of its last newline.
  bool is_text = false;

 private:
  struct Property {
    std::size_t count_bytes;  ///< 0 unless it is a list.
    std::size_t value_bytes;
  };

  struct Element {
    std::uint32_t count = 0;
    std::vector<Property> properties;
  };

  static std::string_view take_word(std::string_view& text) {
    const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; };
    const auto start = std::find_if_not(text.begin(), text.end(), is_blank);
    const auto end = std::find_if(start, text.end(), is_blank);
    text = {end, text.end()};
    return {start, end};
  }

  static bool read_count(std::string_view word, std::uint32_t& count) {
    const auto [end, error] = std::from_chars(word.begin(), word.end(), count);
    return error == std::errc() && end == word.end();
  }

  /// 0 for an unknown type.
  static std::size_t bytes_of(std::string_view type) {
    if (type.starts_with('u')) type.remove_prefix(1);
    if (type == "char" || type == "int8") return 1;
    if (type == "short" || type == "int16") return 2;
    if (type == "int" || type == "int32" || type == "float" || type == "float32") return 4;
    return type == "double" || type == "float64" || type == "double64" ? 8 : 0;
  }

  bool declare(std::string_view keyword, std::string_view rest) {
    const std::string_view word = take_word(rest);
    if (keyword == "format") {
      is_text = word == "ascii";
      is_big_endian_ = word == "binary_big_endian";
      return is_text || is_big_endian_ || word == "binary_little_endian";
    }
    if (keyword == "element") {
      elements_.push_back({});
      return read_count(take_word(rest), elements_.back().count) && take_word(rest).empty();
    }
    if (keyword == "property") {
      const bool is_list = word == "list";
      const Property property{is_list ? bytes_of(take_word(rest)) : 0,
                              bytes_of(is_list ? take_word(rest) : word)};
      if (elements_.empty() || property.value_bytes == 0 || (is_list && property.count_bytes == 0))
        return false;
      elements_.back().properties.push_back(property);
      return !take_word(rest).empty();
    }
    // Some programs write their names on a line of their own before the first element.
    if (elements_.empty() && !keyword.starts_with("end_header")) return true;
    return keyword == "comment" || keyword == "obj_info" || keyword.empty();
  }

  static bool take_text(const Element& element, std::string_view& body) {
    body.remove_prefix(std::min(body.find_first_not_of(" \t\r\n"), body.size()));
    std::string_view line = body.substr(0, body.find('\n'));
    body.remove_prefix(line.size());
    for (const Property& property : element.properties) {
      std::uint32_t values = 1;
      if (property.count_bytes > 0 && !read_count(take_word(line), values)) return false;
      for (; values > 0; --values) {
        if (take_word(line).empty()) return false;
      }
    }
    return !element.properties.empty();
  }

  bool take_binary(const Element& element, std::string_view& body) const {
    for (const Property& property : element.properties) {
      const std::size_t size = property.count_bytes;
      if (body.size() < size) return false;
      std::uint64_t values = size == 0 ? 1 : 0;
      for (std::size_t i = 0; i < size; ++i) {
        values = values << 8 | static_cast<std::uint8_t>(body[is_big_endian_ ? i : size - 1 - i]);
      }
      if (values > (body.size() - size) / property.value_bytes) return false;
      body.remove_prefix(size + values * property.value_bytes);
    }
    return !element.properties.empty();
  }

  std::vector<Element> elements_;
  bool is_big_endian_ = false;
};

}  // namespace sdl
