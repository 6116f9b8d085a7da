#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/materials/images.h"
#include "interpreter/blocks/materials/layer_parts.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/blocks/transform.h"
#include "interpreter/profile.h"

namespace sdl {
namespace {

/// The texture of a scene without `#default`.
const Texture& stock_texture(Reader& in) {
  static const Finish finishes[] = {{.is_default = true}, {.ambient = Rgb(0), .is_default = true}};
  static const Layer layers[] = {{.finish = &finishes[0]}, {.pigment = {{Rgb(1)}}, .finish = &finishes[1]}};
  static const Texture textures[] = {{.layers = {&layers[0], 1}}, {.layers = {&layers[1], 1}}};
  return textures[in.builder().has_defaults_of_3_8 ? 1 : 0];
}

[[noreturn]] void refuse_patterned_base(Reader& in) {
  in.fail(in.last_location(), "a patterned texture has no pigment, normal or finish of its own to change");
}

/// Exporters give each of a million objects a plain texture. Looking every one up among all the others would
/// cost more than reading it, so they are shared through a table that stays in the processor's cache.
class PlainTextures {
 public:
  const Texture* of(Arena& arena, const Layer& layer) {
    const Color& color = layer.pigment.color;
    auto hash = reinterpret_cast<std::uintptr_t>(layer.finish);
    for (const float term : {color.rgb.r, color.rgb.g, color.rgb.b, color.filter, color.transmit}) {
      hash = hash * 0x100000001b3U + std::bit_cast<std::uint32_t>(term);
    }
    hash = scramble(hash);
    Slot& slot = slots_[hash % slots_.size()];
    if (slot.arena != arena.identity() || slot.hash != hash ||
        slot.texture->layers[0].finish != layer.finish || slot.texture->layers[0].pigment.color != color) {
      const std::span<const Layer> layers(arena.make(layer), 1);
      slot = {arena.identity(), hash, arena.make(Texture{.layers = layers, .traits = traits_of(layers)})};
    }
    return slot.texture;
  }

 private:
  struct Slot {
    std::uint64_t arena = 0;  ///< Any other than the present one may be gone.
    std::uint64_t hash = 0;
    const Texture* texture = nullptr;
  };

  std::array<Slot, 2048> slots_;
};

const Texture* with_top_layer(Reader& in, const Texture* texture, const Layer& top) {
  Arena& arena = in.arena();
  if (texture->layers.size() == 1) {
    const bool is_plain =
        top.pigment.pattern == nullptr && top.pigment.leftovers == nullptr && top.normal == nullptr;
    return is_plain ? in.builder().shared<PlainTextures>().of(arena, top) : make_texture(arena, {&top, 1});
  }
  std::vector<Layer> layers(texture->layers.begin(), texture->layers.end());
  layers[0] = top;
  return make_texture(arena, layers);
}

/// A declared texture that is used as it stands keeps the site of its declaration.
const Texture* with_site(Reader& in, const Texture* texture, SiteNumber site) {
  if (site == 0 || texture->site != 0) return texture;
  Texture numbered = *texture;
  numbered.site = site;
  return in.arena().make(numbered);
}

bool names_a_part(Keyword keyword) {
  return keyword == Keyword::pigment || keyword == Keyword::normal || keyword == Keyword::finish;
}

void read_part(Reader& in, Keyword part, Layer& layer, const Transform* placed = nullptr) {
  if (part == Keyword::pigment) {
    layer.pigment = read_block(in, part, PigmentBody(layer.pigment, part, placed));
  } else if (part == Keyword::normal) {
    layer.normal = read_block(in, part, NormalBody(in, layer.normal));
  } else {
    layer.finish = read_block(in, part, FinishBody(layer.finish));
  }
}

std::optional<const Texture*> accept_texture(Reader& in) {
  return in.accept(Keyword::texture) ? std::optional(read_texture(in)) : std::nullopt;
}

/// A texture that chooses among others.
class PatternedBody {
 public:
  PatternedBody(Reader& in, const Patterned<const Texture*>* start)
      : draft_(start != nullptr ? *start : Patterned<const Texture*>{blank_pattern(in)}) {}

  static bool starts_with(Keyword keyword) { return names_a_pattern(keyword) || items().has(keyword); }

  bool read(Reader& in, Keyword keyword) {
    const auto read_entries = [&](int count) {
      draft_.map = read_list<const Texture*>(
          in, count, [&] { return accept_texture(in); }, [&](int) { return default_texture(in); });
    };
    return items().into(*this).read(in, keyword) ||
           PatternTable{draft_.pattern, read_entries}.read(in, keyword);
  }

  static void list(std::vector<Keyword>& keywords) {
    items().list(keywords);
    PatternTable::list(keywords);
  }

  const Texture* finish(Reader& in, Location at) const {
    if (!draft_.pattern.kind) in.fail(at, "a 'texture_map' needs a pattern before it");
    if (draft_.map.empty()) in.fail(at, "a patterned texture needs a 'texture_map' or a list of textures");
    return make_texture(in.arena(), draft_);
  }

 private:
  static const Items<PatternedBody>& items() {
    static const Items<PatternedBody> items{
        {Keyword::texture_map, [](Reader& in, PatternedBody& t) { t.draft_.map = read_texture_map(in); }},
        {Keyword::material_map, [](Reader& in, PatternedBody& t) { t.read_material_map(in); }},
        {Keyword::tiles, [](Reader& in, PatternedBody& t) { t.read_tiles(in); }},
    };
    return items;
  }

  void read_material_map(Reader& in) {
    Block block(in, Keyword::material_map);
    draft_.pattern.kind = in.arena().intern(read_material_image(in, block));
    MapEntries<const Texture*> entries;
    while (const std::optional<const Texture*> texture = accept_texture(in)) {
      entries.push_back({0, *texture});
      in.skip_comma();
    }
    draft_.map = in.arena().intern_list(std::move(entries));
    block.read_to_end(
        EachTransform{[&](const Transform& step) { draft_.pattern.placement.add(step.inverse()); }});
  }

  /// The old form of a checker of two textures, each of which may have layers.
  void read_tiles(Reader& in) {
    Block block(in, Keyword::tiles);
    in.expect(Keyword::texture);
    const Texture* const first = read_layers(in);
    in.expect(Keyword::tile2);
    in.expect(Keyword::texture);
    draft_.map = in.arena().intern_list(MapEntries<const Texture*>{{0, read_layers(in)}, {1, first}});
    draft_.pattern.kind = in.arena().intern(Checker{});
    draft_.pattern.settings.frequency = 0;
    block.close();
  }

  Patterned<const Texture*> draft_;
};

/// Before version 3, the items of a pigment, a normal and a finish could stand loose in a texture.
class LooseItems {
 public:
  LooseItems(Reader& in, const Layer& start)
      : pigment_(start.pigment), normal_(in, start.normal), finish_(start.finish) {}

  bool read(Reader& in, Keyword keyword) {
    if (transform_items().has(keyword)) return false;
    if (shapes_a_normal(keyword)) return normal_.read(in, keyword) && read_amount(in);
    // A lone number is the grain, so no item takes an optional one.
    if (const std::optional<double> grain = in.accept_float()) {
      finish_.draft().crand = static_cast<float>(*grain);
      return true;
    }
    if (finish_items().into(finish_.draft()).read(in, keyword) || finish_.read(in, keyword)) return true;
    if (!pigment_.read(in, keyword)) return false;
    if (keyword == Keyword::marble || keyword == Keyword::wood)
      pigment_.draft(in).pattern.settings.wave = Wave::Ramp;
    return true;
  }

  Layer finish(Reader& in, Location at) {
    return {pigment_.finish(in, at), normal_.finish(in, at), finish_.finish(in, at)};
  }

 private:
  static const Items<Finish>& finish_items() {
    static const Items<Finish> items{
        {Keyword::metallic, [](Reader&, Finish& f) { f.metallic = 1; }},
        {Keyword::diffuse, [](Reader& in, Finish& f) { f.diffuse = f.diffuse_albedo = in.read_float(); }},
    };
    return items;
  }

  static bool shapes_a_normal(Keyword keyword) {
    using enum Keyword;
    return keyword == bumps || keyword == dents || keyword == ripples || keyword == waves ||
           keyword == wrinkles || keyword == bump_map || keyword == bump_size || keyword == frequency ||
           keyword == phase;
  }

  bool read_amount(Reader& in) {
    return in.at_color() || !in.at_numbers() || normal_.read(in, Keyword::none);
  }

  PigmentBody pigment_;
  NormalBody normal_;
  FinishBody finish_;
};

class TextureBody {
 public:
  explicit TextureBody(Reader& in) { start_from(default_texture(in)); }

  bool read(Reader& in, Keyword keyword) {
    if (patterned_) return patterned_->read(in, keyword);
    if (names_a_part(keyword)) {
      in.advance();
      read_part(in, keyword, top(in));
      return true;
    }
    if (keyword == Keyword::none && read_identifier(in)) return true;
    if (items().into(*this).read(in, keyword)) return true;
    if (texture_->pattern == nullptr && transform_items().into(pending_).read(in, keyword)) return true;
    if (in.version() < 3 && keyword != Keyword::tiles && keyword != Keyword::material_map &&
        read_loose_items(in))
      return true;
    if (texture_->pattern == nullptr && !PatternedBody::starts_with(keyword)) return false;
    patterned_ = std::make_unique<PatternedBody>(in, texture_->pattern);
    return patterned_->read(in, keyword);
  }

  static void list(std::vector<Keyword>& keywords) {
    keywords.insert(keywords.end(), {Keyword::pigment, Keyword::normal, Keyword::finish});
    items().list(keywords);
    PatternedBody::list(keywords);
  }

  const Texture* finish(Reader& in, Location at) {
    settle(in);
    const Texture* texture = patterned_ ? patterned_->finish(in, at) : texture_;
    if (uv_mapping_ && !texture->traits.uniform) texture = make_texture(in.arena(), uv_mapped(in, texture));
    check_nesting(in, at, texture->traits);
    return texture;
  }

 private:
  static const Items<TextureBody>& items() {
    static const Items<TextureBody> items{
        {Keyword::uv_mapping, [](Reader&, TextureBody& t) { t.uv_mapping_ = true; }},
        {Keyword::no_bump_scale, [](Reader& in, TextureBody& t) { t.stop_bump_scaling(in); }},
    };
    return items;
  }

  void start_from(const Texture* texture) {
    texture_ = texture;
    top_.reset();
    pending_ = {};
  }

  /// Works the changed top layer and the pending transformations into the texture.
  void settle(Reader& in) {
    const Texture* const texture = top_ ? with_top_layer(in, texture_, *top_) : texture_;
    start_from(pending_.is_identity() ? texture : transformed(in.arena(), texture, pending_));
  }

  Layer& top(Reader& in) {
    if (texture_->pattern != nullptr) refuse_patterned_base(in);
    if (!pending_.is_identity()) settle(in);
    if (!top_) top_ = texture_->layers[0];
    return *top_;
  }

  bool read_identifier(Reader& in) {
    if (in.peek_entity() == nullptr) return false;
    if (const auto texture = in.accept_declared<const Texture*>()) {
      start_from(*texture);
    } else if (const auto pigment = in.accept_declared<Pigment>()) {
      top(in).pigment = *pigment;

    } else if (const auto normal = in.accept_declared<const Normal*>()) {
      top(in).normal = *normal;
    } else if (const auto finish = in.accept_declared<const Finish*>()) {
      top(in).finish = *finish;
    } else {
      return false;
    }
    return true;
  }

  bool read_loose_items(Reader& in) {
    if (texture_->pattern != nullptr) return false;
    const Location at = in.location();
    const auto loose = std::make_unique<LooseItems>(in, top(in));
    if (!loose->read(in, in.peek_keyword())) return false;
    while (loose->read(in, in.peek_keyword())) {
    }
    top_ = loose->finish(in, at);
    return true;
  }

  void stop_bump_scaling(Reader& in) {
    Layer& layer = top(in);
    if (layer.normal == nullptr) return;
    Normal normal = *layer.normal;
    normal.no_bump_scale = true;
    layer.normal = make_normal(in.arena(), normal);
  }

  const Texture* texture_ = nullptr;
  std::optional<Layer> top_;  ///< Replaces the texture's own.
  Transform pending_;         ///< Applies to both.
  std::unique_ptr<PatternedBody> patterned_;

  bool uv_mapping_ = false;
};

}  // namespace

const Texture* default_texture(Reader& in) {
  const Texture* const chosen = in.builder().default_texture;
  return chosen != nullptr ? chosen : &stock_texture(in);
}

const Layer& default_layer(Reader& in) {
  const std::span<const Layer> layers = default_texture(in)->layers;
  return layers.empty() ? stock_texture(in).layers[0] : layers[0];
}

const Texture* read_texture(Reader& in) {
  const SiteNumber site = site_number(in, in.last_location(), Keyword::texture);
  return with_site(in, read_block(in, Keyword::texture, TextureBody(in)), site);
}

const Texture* read_layers(Reader& in, const Texture* below) {
  do {
    const Location at = in.last_location();
    below = layer_over(in, at, read_texture(in), below);
  } while (in.accept(Keyword::texture));
  return below;
}

BlendMap<const Texture*> read_texture_map(Reader& in) {
  return read_map_of<const Texture*>(in, Keyword::texture_map, [&] { return TextureBody(in); });
}

const Texture* layer_over(Reader& in, Location at, const Texture* top, const Texture* below) {
  if (below == nullptr) return top;
  if (top->pattern != nullptr) in.fail(at, "a patterned texture cannot be a layer over another texture");
  if (below->pattern != nullptr) in.fail(at, "a layer cannot lie over a patterned texture");
  std::vector<Layer> layers(top->layers.begin(), top->layers.end());
  if (in.version() < 3.11) {
    for (Layer& layer : layers) layer.pigment = with_filter_as_transmit(in.arena(), layer.pigment);
  }
  layers.insert(layers.end(), below->layers.begin(), below->layers.end());
  if (layers.size() > limits::texture_layers) {
    in.fail(at, "this texture has more than " + std::to_string(limits::texture_layers) + " layers");
  }
  return with_site(in, make_texture(in.arena(), layers), below->site);
}

const Texture* laid_on(Reader& in, Location at, const Texture* top, const Texture* below) {
  if (top == nullptr) return below;
  if (below == nullptr || below->pattern != nullptr || top->pattern != nullptr) return top;
  return layer_over(in, at, top, below);
}

const Texture* read_texture_part(Reader& in, Keyword part, const Texture* base, const Transform* placed) {
  if (base == nullptr) base = default_texture(in);
  if (base->pattern != nullptr) refuse_patterned_base(in);
  const SiteNumber site = site_number(in, in.last_location(), part);
  Layer top = base->layers[0];
  read_part(in, part, top, placed);
  // The parts that follow at once would only replace the texture made here.
  while (names_a_part(part = in.peek_keyword())) {
    in.advance();
    read_part(in, part, top, top.pigment.leftovers == base->layers[0].pigment.leftovers ? placed : nullptr);
  }
  return with_site(in, with_top_layer(in, base, top), site);
}

}  // namespace sdl
