#include "interpreter/syntax/keywords.h"

namespace sdl {

std::string_view spelling(Keyword keyword) {
#define SDL_SPELLING(word) #word,
  // clang-format off
  static constexpr std::string_view words[] = {
      "", SDL_RESERVED_WORDS(SDL_SPELLING)
      "", SDL_CONTEXTUAL_WORDS(SDL_SPELLING)
#define NEW SDL_SPELLING
#include "geometry/shapes/list.def"
#define NEW SDL_SPELLING
#include "material/patterns/list.def"
      ""};
  // clang-format on
#undef SDL_SPELLING
  std::string_view word = words[static_cast<std::size_t>(keyword)];
  if (word.ends_with('_')) word.remove_suffix(1);
  return word;
}

}  // namespace sdl
