#pragma once

#include <functional>

#include "core/memory/arena.h"
#include "interpreter/blocks/block.h"
#include "material/pattern.h"

namespace sdl {

/// A pattern without a type, which follows the scene's noise settings.
Pattern blank_pattern(Reader& in);

/// A table for `Block`: the pattern types and all their modifiers.
struct PatternTable {
  Pattern& pattern;
  /// Reads what may follow a list pattern, given the length of its list.
  std::function<void(int)> read_list;

  bool read(Reader& in, Keyword keyword);
  static void list(std::vector<Keyword>& keywords);
};

/// Whether the keyword is the name of a pattern.
bool names_a_pattern(Keyword keyword);

/// What follows the word `warp`.
Warp read_warp(Reader& in);
/// `turbulence`, `octaves`, `omega` and `lambda`.
const Items<TurbulenceWarp>& turbulence_warp_items();

/// An integer from `least` to `most`, for the keyword that was just passed.
int read_int_within(Reader& in, Keyword name, int least, int most);
/// The same, where POV-Ray lets another value pass: that gives a warning, and `stand_in`.
int read_int_or(Reader& in, Keyword name, int least, int most, int stand_in);

/// Fails at `at` if patterns, declared ones too, are nested beyond the limits.
void check_nesting(Reader& in, Location at, const MaterialTraits& traits);

}  // namespace sdl
