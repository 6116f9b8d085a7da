#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace sdl::lsp {

/// Bytes of a text.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  /// A cursor just after the last byte counts.
  bool touches(std::uint32_t offset) const { return begin <= offset && offset <= end; }
};

/// As editors count: from 0, and along a line in UTF-16 units.
struct Position {
  int line = 0;
  int character = 0;

  bool operator==(const Position&) const = default;
};

struct TextRange {
  Position start;
  Position end;

  bool operator==(const TextRange&) const = default;
};

/// Converts between offsets and positions in a text, which must outlive it. A text that is not UTF-8 is taken
/// for Latin-1. A byte order mark counts as a character, so pass a file from the disk through
/// `as_editors_show`.
class Lines {
 public:
  explicit Lines(std::string_view text);

  Position position_of(std::uint32_t offset) const;
  TextRange range_of(Span span) const { return {position_of(span.begin), position_of(span.end)}; }
  /// A position past the end of a line, or of the text, means that end.
  std::uint32_t offset_of(Position position) const;
  /// Without its line break.
  Span line(int number) const;

 private:
  /// A character's UTF-16 units are all counted at its first byte.
  int units_at(std::uint32_t offset) const;

  std::string_view text_;
  bool has_one_unit_per_byte_;
  std::vector<std::uint32_t> starts_;
};

/// A file's text without its byte order mark.
std::string_view as_editors_show(std::string_view file);

/// The letters, digits and underscores around an offset; empty if there are none.
Span word_around(std::string_view text, std::uint32_t offset);

}  // namespace sdl::lsp
