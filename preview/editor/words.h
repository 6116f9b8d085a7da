#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace sdl::preview {

/// A name, a number with its sign, a string, or one other character. This rough division serves scene text
/// and JSON alike, and never fails.
struct Word {
  std::string_view text;
  int depth;  ///< How many brackets are around it, counting its own if it is one.
  bool starts_line;
};

/// Leaves out white space and comments.
std::vector<Word> words_of(std::string_view text);

}  // namespace sdl::preview
