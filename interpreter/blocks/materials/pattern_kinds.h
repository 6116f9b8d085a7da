#pragma once

#include "interpreter/blocks/materials/patterns.h"

// What reads each kind of pattern.
namespace sdl {

// `choose_gradient`, `choose_wood` and so on read what follows a pattern's keyword.
#define WORD(word) void choose_##word(Reader& in, PatternTable& table);
#define ITEMS(Name, table) extern const Items<Name> table;
#include "material/patterns/list.def"

template <class Kind>
void choose_kind(Reader& in, PatternTable& table, const Kind& kind) {
  table.pattern.kind = in.arena().intern(kind);
}

template <class Kind>
void banded(Reader& in, PatternTable& table, const Kind& kind) {
  choose_kind(in, table, kind);
  table.pattern.settings.wave = Wave::Triangle;
}

/// Its value is not multiplied and wrapped unless a frequency is written.
template <class Kind>
void uncycled(Reader& in, PatternTable& table, const Kind& kind) {
  choose_kind(in, table, kind);
  table.pattern.settings.frequency = 0;
}

template <class Kind>
void choose_plain(Reader& in, PatternTable& table) {
  if constexpr (requires { Kind::entries; }) {
    uncycled(in, table, Kind{});
    table.read_list(Kind::entries);
  } else {
    choose_kind(in, table, Kind{});
  }
}

}  // namespace sdl
