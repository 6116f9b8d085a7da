#include "preview/editor/words.h"

#include <algorithm>
#include <cctype>

#include "interpreter/diagnostics/printable.h"

namespace sdl::preview {
namespace {

bool is_in_word(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-'; }

/// Of the comment that the text starts with; 0 if there is none.
std::size_t comment_size(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
  if (!text.starts_with("/*")) return 0;
  std::size_t size = 2;
  for (int open = 1; open > 0 && size < text.size();) {
    const std::string_view pair = text.substr(size, 2);
    const int change = pair == "/*" ? 1 : pair == "*/" ? -1 : 0;
    open += change;
    size += change != 0 ? 2 : 1;
  }
  return size;
}

std::size_t word_size(std::string_view text) {
  if (text[0] != '"') {
    return std::max<std::size_t>(std::find_if_not(text.begin(), text.end(), is_in_word) - text.begin(), 1);
  }
  std::size_t size = 1;
  while (size < text.size() && text[size] != '"' && text[size] != '\n') size += text[size] == '\\' ? 2 : 1;
  return std::min(size + 1, text.size());
}

}  // namespace

std::vector<Word> words_of(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<Word> words;
  int depth = 0;
  for (bool starts_line = true; !text.empty();) {
    const char first = text[0];
    const std::size_t gap = std::isspace(static_cast<unsigned char>(first)) != 0 ? 1 : comment_size(text);
    starts_line = starts_line || first == '\n' || first == '\r';
    text.remove_prefix(gap);
    if (gap > 0) continue;
    if (first == '{' || first == '[' || first == '(') ++depth;
    words.push_back({text.substr(0, word_size(text)), depth, starts_line});
    if (first == '}' || first == ']' || first == ')') --depth;
    text.remove_prefix(words.back().text.size());
    starts_line = false;
  }
  return words;
}

}  // namespace sdl::preview
