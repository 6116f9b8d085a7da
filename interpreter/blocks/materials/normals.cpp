#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/materials/images.h"
#include "interpreter/blocks/materials/layer_parts.h"

namespace sdl {
namespace {

BlendMap<const Normal*> read_normal_list(Reader& in, int count) {
  const auto accept = [&] {
    return in.accept(Keyword::normal) ? std::optional(read_normal(in)) : std::nullopt;
  };
  return read_list<const Normal*>(in, count, accept, [&](int) { return default_layer(in).normal; });
}

}  // namespace

NormalBody::NormalBody(Reader& in, const Normal* start)
    : draft_(start != nullptr ? *start : Normal{{blank_pattern(in)}}), is_written_(start != nullptr) {}

const Items<NormalBody>& NormalBody::items() {
  static const Items<NormalBody> items{
      {Keyword::bump_size, [](Reader& in, NormalBody& n) { n.draft_.amount = in.read_float(); }},
      {Keyword::accuracy, [](Reader& in, NormalBody& n) { n.draft_.accuracy = in.read_float(); }},
      {Keyword::no_bump_scale, [](Reader& in, NormalBody& n) { n.draft_.no_bump_scale = in.read_switch(); }},
      {Keyword::uv_mapping, [](Reader&, NormalBody& n) { n.uv_mapping_ = true; }},
      {Keyword::facets,
       [](Reader& in, NormalBody& n) { n.draft_.pattern.kind = in.arena().intern(Facets{}); }},
      {Keyword::bump_map,
       [](Reader& in, NormalBody& n) {
         n.draft_.pattern.kind = in.arena().intern(read_bump_map(in, n.draft_.amount));
         n.draft_.map = {};
       }},
      {Keyword::normal_map, [](Reader& in, NormalBody& n) { n.draft_.map = read_normal_map(in); }},
      {Keyword::slope_map,
       [](Reader& in, NormalBody& n) {
         n.draft_.slopes = read_slope_map(in);
         n.draft_.map = {};
       }},
  };
  return items;
}

bool NormalBody::read(Reader& in, Keyword keyword) {
  if (const auto declared = in.accept_declared<const Normal*>()) {
    draft_ = NormalBody(in, *declared).draft_;
    is_written_ = *declared != nullptr;
    return true;
  }
  if (draft_.pattern.kind && in.at_numbers()) {
    draft_.amount = in.read_float();
    return true;
  }
  const auto read_entries = [&](int count) {
    draft_.map = read_normal_list(in, count);
    // The amount of an `object` pattern is written inside its braces.
    draft_.amount = in.accept_float().value_or(draft_.amount);
  };
  const bool found =
      items().into(*this).read(in, keyword) || PatternTable{draft_.pattern, read_entries}.read(in, keyword);
  is_written_ = is_written_ || found;
  return found;
}

void NormalBody::list(std::vector<Keyword>& keywords) {
  items().list(keywords);
  PatternTable::list(keywords);
}

const Normal* NormalBody::finish(Reader& in, Location at) const {
  // One without a pattern is flat, but a later block may take up its modifiers.
  if (!draft_.pattern.kind && !is_written_) return nullptr;
  if (draft_.map.empty() && (draft_.pattern.is<Average>() || draft_.pattern.is<UvMapping>())) {
    in.fail(at, "this normal needs a 'normal_map'");
  }
  const Normal* normal = make_normal(in.arena(), draft_);
  if (uv_mapping_) normal = make_normal(in.arena(), {uv_mapped(in, normal)});
  check_nesting(in, at, normal->traits);
  return normal;
}

const Normal* read_normal(Reader& in) {
  return read_block(in, Keyword::normal, NormalBody(in, default_layer(in).normal));
}

BlendMap<const Normal*> read_normal_map(Reader& in) {
  return read_map_of<const Normal*>(in, Keyword::normal_map,
                                    [&] { return NormalBody(in, default_layer(in).normal); });
}

SlopeMap read_slope_map(Reader& in) {
  return read_map<Vec2f>(in, Keyword::slope_map, [&](MapEntries<Vec2f>& entries, float position) {
    in.skip_comma();
    entries.push_back({position, in.read_uv()});
  });
}

}  // namespace sdl
