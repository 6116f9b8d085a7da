#pragma once

#include "interpreter/blocks/materials/patterns.h"

// The maps and lists of pigments, normals and textures are all written alike. Each is read by a *body*: a
// table for `Block` that also has `finish(in, location)`, which gives what was read.
namespace sdl {

template <class Body>
auto read_block(Reader& in, Keyword name, Body body) {
  Block block(in, name);
  block.read_to_end(body);
  return body.finish(in, block.location());
}

/// Reads up to the `]` of a map's entry.
template <class Body>
auto read_entry(Reader& in, Body body) {
  const Location at = in.location();
  while (body.read(in, in.peek_keyword()) || in.accept(TokenKind::Comma)) {
  }
  if (in.peek().kind != TokenKind::RightBracket) {
    std::vector<Keyword> accepted;
    body.list(accepted);
    in.fail_expected("more of this entry or its closing ']'", accepted);
  }
  return body.finish(in, at);
}

template <class T>
using MapEntries = std::vector<MapEntry<T>>;

/// A map's entries, or the name of another map. `add(entries, position)` reads the rest of each entry.
template <class T, class Add>
BlendMap<T> read_map_entries(Reader& in, Add add) {
  if (const auto declared = in.accept_declared<BlendMap<T>>()) return *declared;
  MapEntries<T> entries;
  while (in.accept(TokenKind::LeftBracket)) {
    // Under `average` the number is a weight, and may be left out.
    add(entries, in.at_numbers() && !in.at_color() ? static_cast<float>(in.read_float()) : 1);
    in.expect(TokenKind::RightBracket);
    in.skip_comma();
  }
  if (entries.empty()) in.fail_expected("'[' to open the map's first entry");
  return in.arena().intern_list(std::move(entries));
}

/// The same, in its block.
template <class T, class Add>
BlendMap<T> read_map(Reader& in, Keyword name, Add add) {
  Block block(in, name);
  const BlendMap<T> map = read_map_entries<T>(in, add);
  block.close();
  return map;
}

/// A map whose entries are each read by a new body.
template <class T, class MakeBody>
BlendMap<T> read_map_of(Reader& in, Keyword name, MakeBody make_body) {
  return read_map<T>(in, name, [&](MapEntries<T>& entries, float position) {
    entries.push_back({position, read_entry(in, make_body())});
  });
}

/// Up to `size` entries, for as long as `accept()` gives them. The rest come from `fallback(index)`, but the
/// list is empty if none is written.
template <class T, class Accept, class Fallback>
BlendMap<T> read_list(Reader& in, int size, Accept accept, Fallback fallback) {
  MapEntries<T> entries;
  int index = 0;
  for (; index < size; ++index) {
    const std::optional<T> entry = accept();
    if (!entry) break;
    entries.push_back({static_cast<float>(index), *entry});
    in.skip_comma();
  }
  for (; index > 0 && index < size; ++index) entries.push_back({static_cast<float>(index), fallback(index)});
  return in.arena().intern_list(std::move(entries));
}

/// `entry`, evaluated at the surface's uv coordinates.
template <class T>
Patterned<T> uv_mapped(Reader& in, const T& entry) {
  Patterned<T> mapped{blank_pattern(in), in.arena().intern_list(MapEntries<T>{{0, entry}})};
  mapped.pattern.kind = in.arena().intern(UvMapping{});
  return mapped;
}

}  // namespace sdl
