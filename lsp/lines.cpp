#include "lsp/lines.h"

#include <utf8.h>

#include <algorithm>
#include <cctype>

#include "interpreter/diagnostics/printable.h"

namespace sdl::lsp {

Lines::Lines(std::string_view text)
    : text_(text),
      has_one_unit_per_byte_(std::none_of(text.begin(), text.end(), [](char byte) { return byte & 0x80; }) ||
                             !utf8::is_valid(text.begin(), text.end())),
      starts_{0} {
  for (std::uint32_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"))) starts_.push_back(i + 1);
  }
}

int Lines::units_at(std::uint32_t offset) const {
  if (has_one_unit_per_byte_) return 1;
  if ((text_[offset] & 0xC0) == 0x80) return 0;
  return (text_[offset] & 0xF8) == 0xF0 ? 2 : 1;
}

Span Lines::line(int number) const {
  const std::uint32_t begin = starts_[number];
  return {begin, static_cast<std::uint32_t>(std::min(text_.find_first_of("\r\n", begin), text_.size()))};
}

Position Lines::position_of(std::uint32_t offset) const {
  const auto next_line = std::upper_bound(starts_.begin() + 1, starts_.end(), offset);
  Position position{static_cast<int>(next_line - starts_.begin()) - 1};
  offset = std::min<std::uint32_t>(offset, text_.size());
  // Exporters write lines of megabytes.
  if (has_one_unit_per_byte_) return {position.line, static_cast<int>(offset - next_line[-1])};
  for (std::uint32_t i = next_line[-1]; i < offset; ++i) position.character += units_at(i);
  return position;
}

std::uint32_t Lines::offset_of(Position position) const {
  if (position.line >= std::ssize(starts_)) return static_cast<std::uint32_t>(text_.size());
  auto [offset, end] = line(std::max(position.line, 0));
  for (int units = 0; offset < end && (units < position.character || units_at(offset) == 0); ++offset) {
    units += units_at(offset);
  }
  return offset;
}

std::string_view as_editors_show(std::string_view file) {
  return file.substr(file.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

Span word_around(std::string_view text, std::uint32_t offset) {
  const auto is_in_word = [&](std::uint32_t i) {
    return i < text.size() && (std::isalnum(static_cast<unsigned char>(text[i])) != 0 || text[i] == '_');
  };
  Span word{offset, offset};
  while (word.begin > 0 && is_in_word(word.begin - 1)) --word.begin;
  while (is_in_word(word.end)) ++word.end;
  return word;
}

}  // namespace sdl::lsp
