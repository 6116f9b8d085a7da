#include "lsp/lines.h"

#include <algorithm>
#include <cctype>

#include "interpreter/diagnostics/printable.h"

namespace sdl::lsp {
namespace {

/// A character's UTF-16 units are all counted at its first byte.
int units_of(char byte) {
  if ((byte & 0xC0) == 0x80) return 0;
  return (byte & 0xF8) == 0xF0 ? 2 : 1;
}

}  // namespace

Lines::Lines(std::string_view text) : text_(text) {
  starts_.push_back(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  for (std::uint32_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"))) starts_.push_back(i + 1);
  }
}

Span Lines::line(int number) const {
  const std::uint32_t begin = starts_[number];
  return {begin, static_cast<std::uint32_t>(std::min(text_.find_first_of("\r\n", begin), text_.size()))};
}

Position Lines::position_of(std::uint32_t offset) const {
  const auto next_line = std::upper_bound(starts_.begin() + 1, starts_.end(), offset);
  Position position{static_cast<int>(next_line - starts_.begin()) - 1};
  for (std::uint32_t i = next_line[-1]; i < offset && i < text_.size(); ++i) {
    position.character += units_of(text_[i]);
  }
  return position;
}

std::uint32_t Lines::offset_of(Position position) const {
  if (position.line >= std::ssize(starts_)) return static_cast<std::uint32_t>(text_.size());
  auto [offset, end] = line(std::max(position.line, 0));
  for (int units = 0; offset < end && (units < position.character || units_of(text_[offset]) == 0);
       ++offset) {
    units += units_of(text_[offset]);
  }
  return offset;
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
