#include "interpreter/blocks/materials/patterns.h"

#include <fmt/format.h>

#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/materials/pattern_kinds.h"
#include "interpreter/blocks/transform.h"
#include "scene/scene.h"

namespace sdl {
namespace {

const Items<PatternTable>& pattern_types() {
  static const Items<PatternTable> items{
#define WORD(word) {Keyword::word, choose_##word},
#define PLAIN(Name, word) {Keyword::word, choose_plain<Name>},
#include "material/patterns/list.def"
  };
  return items;
}

template <Wave Shape>
void choose_wave(Reader&, PatternSettings& settings) {
  settings.wave = Shape;
}

const Items<PatternSettings>& setting_items() {
  using Settings = PatternSettings;
  static const Items<Settings> items{
      {Keyword::frequency, [](Reader& in, Settings& s) { s.frequency = in.read_float(); }},
      {Keyword::phase, [](Reader& in, Settings& s) { s.phase = in.read_float(); }},
      {Keyword::noise_generator,
       [](Reader& in, Settings& s) {
         s.own_generator = read_int_within(in, Keyword::noise_generator, 0, 3);
       }},
      {Keyword::ramp_wave, choose_wave<Wave::Ramp>},
      {Keyword::sine_wave, choose_wave<Wave::Sine>},
      {Keyword::triangle_wave, choose_wave<Wave::Triangle>},
      {Keyword::scallop_wave, choose_wave<Wave::Scallop>},
      {Keyword::cubic_wave, choose_wave<Wave::Cubic>},
      {Keyword::poly_wave,
       [](Reader& in, Settings& s) {
         s.wave = Wave::Poly;
         s.poly_exponent = in.accept_float().value_or(s.poly_exponent);
       }},
  };
  return items;
}

const PavementLayout* find_layout(Reader& in, Location at, const Pavement& pavement) {
  const std::span<const PavementLayout> variants = pavement.variants();
  if (variants.empty())
    in.fail(at, "a pavement's tile is 1 to 6 cells of 3 or 4 sides, or 1 to 5 of 6 sides");
  if (pavement.variant < 1 || pavement.variant > std::ssize(variants)) {
    in.fail(at, fmt::format("this pavement's 'pattern' must be from 1 to {}", variants.size()));
  }
  return &variants[pavement.variant - 1];
}

template <class Kind>
bool read_items_of(const Items<Kind>& items, Reader& in, Keyword keyword, Pattern& pattern) {
  if (!pattern.is<Kind>() || !items.has(keyword)) return false;
  [[maybe_unused]] const Location at = in.location();
  Kind changed = *pattern.kind.as<Kind>();
  while (items.into(changed).read(in, in.peek_keyword())) {
  }
  if constexpr (std::is_same_v<Kind, Pavement>) changed.layout = find_layout(in, at, changed);
  pattern.kind = in.arena().intern(changed);
  return true;
}

/// The modifiers that only one kind of pattern has.
bool read_own_items(Reader& in, Keyword keyword, Pattern& pattern) {
#define ITEMS(Name, table) \
  if (read_items_of(table, in, keyword, pattern)) return true;
#include "material/patterns/list.def"
  return false;
}

}  // namespace

Pattern blank_pattern(Reader& in) { return {.settings = {.scene_noise = &in.scene().settings.noise}}; }

bool names_a_pattern(Keyword keyword) { return pattern_types().has(keyword); }

bool PatternTable::read(Reader& in, Keyword keyword) {
  if (in.accept(Keyword::warp)) {
    pattern.placement.add(in.arena(), read_warp(in));
    return true;
  }
  // It counts only in a normal, which reads it first.
  if (in.accept(Keyword::no_bump_scale)) return true;
  const EachTransform transforms{[&](const Transform& step) { pattern.placement.add(step.inverse()); }};
  return transforms.read(in, keyword) || pattern_types().into(*this).read(in, keyword) ||
         turbulence_warp_items().into(pattern.settings.turbulence).read(in, keyword) ||
         setting_items().into(pattern.settings).read(in, keyword) || read_own_items(in, keyword, pattern);
}

void PatternTable::list(std::vector<Keyword>& keywords) {
  keywords.push_back(Keyword::warp);
  transform_items().list(keywords);
  pattern_types().list(keywords);
  turbulence_warp_items().list(keywords);
  setting_items().list(keywords);
#define ITEMS(Name, table) table.list(keywords);
#include "material/patterns/list.def"
}

int read_int_within(Reader& in, Keyword name, int least, int most) {
  const Location at = in.location();
  const int value = in.read_int();
  if (value < least || value > most) {
    in.fail(at, fmt::format("'{}' must be from {} to {}, not {}", spelling(name), least, most, value));
  }
  return value;
}

int read_int_or(Reader& in, Keyword name, int least, int most, int stand_in) {
  const Location at = in.location();
  const int value = in.read_int();
  if (value >= least && value <= most) return value;
  in.warn(at, fmt::format("'{}' is from {} to {}; {} is taken as {}", spelling(name), least, most, value,
                          stand_in));
  return stand_in;
}

void check_nesting(Reader& in, Location at, const MaterialTraits& traits) {
  if (traits.depth > limits::block_depth) {
    in.fail(at, fmt::format("patterns are nested more than {} deep", limits::block_depth));
  }
  if (traits.patterns > limits::texture_patterns) {
    in.fail(at, fmt::format("this is made of more than {} patterns", limits::texture_patterns));
  }
}

const Pattern* read_pattern_block(Reader& in) {
  Block block(in, Keyword::pattern);
  Pattern pattern = blank_pattern(in);
  block.read_to_end(PatternTable{pattern, [](int) {}});
  if (!pattern.kind || pattern.is<Average>())
    in.fail(block.location(), "this block needs a pattern that has a value");
  check_nesting(in, block.location(), pattern.traits_around({}));
  return in.arena().intern(pattern);
}

}  // namespace sdl
