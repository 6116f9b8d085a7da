#include "interpreter/blocks/function.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/materials/images.h"
#include "interpreter/blocks/materials/layer_parts.h"
#include "scene/scene.h"

namespace sdl {
namespace {

Color color_from(const Numbers& numbers) {
  const auto term = [&](int i) { return static_cast<float>(numbers.terms[numbers.size == 1 ? 0 : i]); };
  return {{term(0), term(1), term(2)}, term(3), term(4)};
}

/// `[0.5 COLOR]`, or the old `[0.2, 0.5 color COLOR color COLOR]`.
void add_colors(Reader& in, MapEntries<Pigment>& entries, float position) {
  in.skip_comma();
  if (in.at_color()) {
    entries.push_back({position, {in.read_color()}});
    return;
  }
  const Numbers next = in.read_numbers();
  if (next.size > 1 || in.peek().kind == TokenKind::RightBracket) {
    entries.push_back({position, {color_from(next)}});
    return;
  }
  for (const float end : {position, static_cast<float>(next.terms[0])}) {
    in.skip_comma();
    entries.push_back({end, {in.read_color()}});
  }
}

template <class Add>
ColorMap read_blended_map(Reader& in, Keyword name, Add add) {
  static const Items<ColorBlending> items{
      {Keyword::blend_mode,
       [](Reader& in, ColorBlending& b) {
         b.mode = ColorBlending::Mode(read_int_within(in, Keyword::blend_mode, 0, 3));
         b.working = in.scene().settings.gamma.value_or(in.version() < 3.7 ? Gamma::srgb() : Gamma::linear());
       }},
      {Keyword::blend_gamma, [](Reader& in, ColorBlending& b) { b.encoding = read_gamma(in); }},
  };
  Block block(in, name);
  ColorMap map;
  while (block.read_item(items.into(map.blending))) {
  }
  if (const auto declared = in.accept_declared<ColorMap>()) {
    map = {declared->entries,
           map.blending.mode != ColorBlending::Mode::Working ? map.blending : declared->blending};
  } else {
    map.entries = read_map_entries<Pigment>(in, add);
  }
  block.close();
  return map;
}

UserDefinedColor read_user_defined(Reader& in) {
  Block block(in, Keyword::user_defined);
  UserDefinedColor color;
  for (const Function*& channel : color.channels) {
    if (in.accept(Keyword::function)) {
      channel = read_point_function(in);
      color.called.include(FunctionPattern(channel).called);
    }
    in.skip_comma();
  }
  block.close();
  return color;
}

}  // namespace

const Items<PigmentBody>& PigmentBody::items() {
  constexpr auto color_map = [](Reader& in, PigmentBody& p) { p.set_map(in, read_color_map(in)); };
  constexpr auto quick_color = [](Reader& in, PigmentBody&) { in.read_color(); };
  static const Items<PigmentBody> items{
      {Keyword::color_map, color_map},
      {Keyword::colour_map, color_map},
      {Keyword::pigment_map, [](Reader& in, PigmentBody& p) { p.set_map(in, read_pigment_map(in)); }},
      {Keyword::density_map, [](Reader& in, PigmentBody& p) { p.set_map(in, read_density_map(in)); }},
      {Keyword::quick_color, quick_color},
      {Keyword::quick_colour, quick_color},
      {Keyword::uv_mapping, [](Reader&, PigmentBody& p) { p.uv_mapping_ = true; }},
      {Keyword::user_defined,
       [](Reader& in, PigmentBody& p) {
         p.draft(in).pattern.kind = in.arena().intern(read_user_defined(in));
         p.set_map(in, {});
       }},
      {Keyword::image_map,
       [](Reader& in, PigmentBody& p) {
         p.draft(in).pattern.kind = in.arena().intern(read_image_map(in));
         p.set_map(in, {});
       }},
  };
  return items;
}

PigmentPattern& PigmentBody::draft(Reader& in) {
  if (draft_) return *draft_;
  if (start_.pattern != nullptr) return *(draft_ = std::make_unique<PigmentPattern>(*start_.pattern));
  draft_ =
      std::make_unique<PigmentPattern>(start_.leftovers != nullptr ? *start_.leftovers : PigmentPattern{});
  draft_->pattern.kind = {};
  draft_->pattern.settings.scene_noise = blank_pattern(in).settings.scene_noise;
  if (placed_ != nullptr) draft_->pattern.placement.add(placed_->inverse());
  return *draft_;
}

void PigmentBody::set_map(Reader& in, const ColorMap& map) {
  draft(in).map = map.entries;
  draft_->blending = map.blending;
  draft_->has_default_colors = false;
}

void PigmentBody::read_colors(Reader& in, int count) {
  const bool of_blocks = in.peek_keyword() == name_;
  const auto accept = [&]() -> std::optional<Pigment> {
    if (in.accept(name_)) return name_ == Keyword::density ? read_density(in) : read_pigment(in);
    if (in.at_numbers()) return Pigment{in.read_color()};
    return std::nullopt;
  };
  const BlendMap<Pigment> defaults = default_colors(draft_->pattern);
  const Pigment default_block = name_ == Keyword::density ? Pigment{} : default_layer(in).pigment;
  const BlendMap<Pigment> written = read_list<Pigment>(
      in, count, accept, [&](int i) { return of_blocks ? default_block : defaults[i].value; });
  set_map(in, {written.empty() ? defaults : written});
}

bool PigmentBody::read(Reader& in, Keyword keyword) {
  if (in.peek().kind == TokenKind::RightBrace) return false;
  if (!draft_) {
    if (in.at_numbers()) {
      start_ = {in.read_color(), nullptr, start_.pattern != nullptr ? start_.pattern : start_.leftovers};
      return true;
    }
    if (const auto declared = in.accept_declared<Pigment>()) {
      start_ = *declared;
      placed_ = nullptr;
      return true;
    }
  }
  return items().into(*this).read(in, keyword) ||
         (keyword != Keyword::none &&
          PatternTable{draft(in).pattern, [&](int count) { read_colors(in, count); }}.read(in, keyword));
}

void PigmentBody::list(std::vector<Keyword>& keywords) {
  items().list(keywords);
  PatternTable::list(keywords);
  keywords.insert(keywords.end(), {Keyword::color, Keyword::rgb});
}

Pigment PigmentBody::finish(Reader& in, Location at) const {
  Pigment pigment = start_;
  if (draft_ && !draft_->pattern.kind) {
    pigment.leftovers = in.arena().intern(*draft_);
  } else if (draft_) {
    if (draft_->pattern.is<Average>() && (draft_->map.empty() || draft_->has_default_colors)) {
      in.fail(at, "'average' needs a map of what to blend");
    }
    pigment = make_pigment(in.arena(), *draft_);
  }
  if (pigment.pattern == nullptr) return pigment;
  if (uv_mapping_) pigment = make_pigment(in.arena(), {uv_mapped(in, pigment)});
  check_nesting(in, at, pigment.pattern->traits);
  return pigment;
}

Pigment read_pigment(Reader& in) {
  return read_block(in, Keyword::pigment, PigmentBody(default_layer(in).pigment));
}

Pigment read_density(Reader& in) {
  return read_block(in, Keyword::density, PigmentBody({}, Keyword::density));
}

ColorMap read_color_map(Reader& in) {
  return read_blended_map(in, Keyword::color_map, [&](MapEntries<Pigment>& entries, float position) {
    add_colors(in, entries, position);
  });
}

ColorMap read_pigment_map(Reader& in) {
  return read_blended_map(in, Keyword::pigment_map, [&](MapEntries<Pigment>& entries, float position) {
    entries.push_back({position, read_entry(in, PigmentBody(default_layer(in).pigment))});
  });
}

ColorMap read_density_map(Reader& in) {
  return read_blended_map(in, Keyword::density_map, [&](MapEntries<Pigment>& entries, float position) {
    entries.push_back({position, read_entry(in, PigmentBody({}, Keyword::density))});
  });
}

Pigment read_color_ramp(Reader& in) {
  const ColorMap map = read_color_map(in);
  PigmentPattern ramp{{blank_pattern(in), map.entries}, false, map.blending};
  ramp.pattern.kind = in.arena().intern(Gradient{{1, 0, 0}});
  return make_pigment(in.arena(), ramp);
}

}  // namespace sdl
