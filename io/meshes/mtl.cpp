#include <fmt/format.h>

#include "io/meshes/wavefront.h"

namespace sdl {
namespace {

/// A material as MTL states it.
struct MtlEntry {
  std::optional<Rgb> diffuse, specular, emission, filter, ambient;
  std::optional<float> dissolve, transparency, exponent, ior, model, metallic, roughness, coat;
  std::array<ModelMap, ModelMaterial::role_count> maps;
  float bump_size = 1;

  bool has_map(ModelMaterial::Role role) const { return maps[role].image >= 0; }
  bool follows(std::initializer_list<float> models) const {
    return model && std::find(models.begin(), models.end(), *model) != models.end();
  }
};

float unit_share(float value) { return static_cast<float>(saturate(value)); }

/// Blender writes its own sliders as `Ns` and `Ka`.
void translate_gloss(const MtlEntry& entry, bool is_from_blender, ModelMaterial& material) {
  const Rgb specular = entry.follows({0, 1}) ? Rgb(0) : entry.specular.value_or(Rgb(0.5F));
  const float shine = unit_share(max_component(specular));
  const float exponent = std::max(entry.exponent.value_or(30), 0.0F);
  // Otherwise, the GGX lobe that is as wide as Blinn's.
  const float roughness =
      is_from_blender ? 1 - std::sqrt(exponent / 1000) : std::pow(2 / (exponent + 2), 0.25F);
  material.roughness = unit_share(entry.roughness.value_or(shine > 0 ? roughness : 1));
  // A `Ks` of 0.5 is the 4% that glass and plastics reflect.
  const float amplitude = std::sqrt(0.08F * shine);
  if (!entry.roughness) material.ior = (1 + amplitude) / (1 - amplitude);
  if (entry.ior > 1.0F && (shine > 0 || entry.roughness)) material.ior = *entry.ior;

  const float body = entry.has_map(ModelMaterial::BaseColor) ? 1 : max_component(material.color);
  if (entry.metallic) {
    material.metallic = unit_share(*entry.metallic);
  } else if (is_from_blender) {
    if (entry.follows({3, 6}) && entry.ambient) material.metallic = unit_share(entry.ambient->r);
  } else if (entry.specular && shine > 0 && !entry.has_map(ModelMaterial::BaseColor) &&
             (entry.follows({3, 5, 8}) || (shine > 0.5F && body < 0.1F * shine))) {
    material.metallic = shine / (shine + body);
    material.physical_color = glm::min(material.color + specular, 1.0F);
    material.has_physical_color = true;
  }
}

/// Exporters write `Ni` and `Tf` for everything, so only the illumination model tells glass from a veil.
void translate_glass(const MtlEntry& entry, ModelMaterial& material) {
  const bool is_clear = material.alpha < 1;
  const bool refracts = entry.follows({6, 7}) ? is_clear || entry.filter : entry.follows({4}) && is_clear;
  if (!refracts || !(entry.ior > 1.0F) || entry.has_map(ModelMaterial::Alpha)) return;
  material.transmission = is_clear ? 1 - material.alpha : 1;
  material.ior = *entry.ior;
  material.metallic = unit_share(entry.metallic.value_or(0));
  material.is_thick = true;
  material.has_physical_color = entry.filter && !is_black(*entry.filter);
  material.physical_color = entry.filter.value_or(Rgb(1));
  if (!entry.roughness && !entry.exponent) material.roughness = 0;
}

ModelMaterial translate(const MtlEntry& entry, bool is_from_blender) {
  using enum ModelMaterial::Role;
  ModelMaterial material{.color = entry.diffuse.value_or(Rgb(0.8F)),
                         .emission = entry.emission.value_or(Rgb(0)),
                         .alpha = unit_share(entry.dissolve.value_or(1 - entry.transparency.value_or(0))),
                         .coat = unit_share(entry.coat.value_or(0)),
                         .bump_size = entry.bump_size,
                         .maps = entry.maps};
  translate_gloss(entry, is_from_blender, material);
  translate_glass(entry, material);
  // As with `map_Kd`, a map stands in place of its value.
  if (entry.has_map(Metallic)) material.metallic = 1;
  if (entry.has_map(Roughness)) material.roughness = 1;
  if (entry.has_map(Emission) && is_black(material.emission)) material.emission = Rgb(1);
  if (entry.specular || entry.exponent || entry.metallic || entry.roughness || material.coat > 0 ||
      material.transmission > 0 || !is_black(material.emission) || entry.has_map(Metallic) ||
      entry.has_map(Roughness)) {
    material.shading = ModelMaterial::Shading::Physical;
  }
  return material;
}

class MtlReader {
 public:
  MtlReader(const std::filesystem::path& path, MeshFile& file)
      : path_(path), statements_(path, fmt::format(" of '{}'", path.filename().string())), file_(file) {}

  void read(MaterialNames& names) {
    while (statements_.next()) {
      const std::string keyword = in_lower_case(statements_.keyword());
      if (keyword == "newmtl") {
        names[std::string(statements_.argument())] = file_.materials.size() + entries_.size();
        entries_.emplace_back();
      } else if (!entries_.empty()) {
        read_statement(keyword, entries_.back());
      } else if (keyword == "#" && statements_.argument().starts_with("Blender")) {
        is_from_blender_ = true;
      }
    }
    for (const MtlEntry& entry : entries_) file_.materials.push_back(translate(entry, is_from_blender_));
  }

 private:
  void read_statement(const std::string& keyword, MtlEntry& entry) {
    using enum ModelMaterial::Role;
    static const std::map<std::string_view, std::optional<Rgb> MtlEntry::*> colors{
        {"kd", &MtlEntry::diffuse},
        {"ks", &MtlEntry::specular},
        {"ke", &MtlEntry::emission},
        {"tf", &MtlEntry::filter},
        {"ka", &MtlEntry::ambient}};
    static const std::map<std::string_view, std::optional<float> MtlEntry::*> numbers{
        {"d", &MtlEntry::dissolve},   {"tr", &MtlEntry::transparency}, {"ns", &MtlEntry::exponent},
        {"ni", &MtlEntry::ior},       {"illum", &MtlEntry::model},     {"pm", &MtlEntry::metallic},
        {"pr", &MtlEntry::roughness}, {"pc", &MtlEntry::coat}};
    static const std::map<std::string_view, ModelMaterial::Role> maps{
        {"map_kd", BaseColor}, {"map_ke", Emission}, {"map_d", Alpha},      {"map_pm", Metallic},
        {"map_pr", Roughness}, {"norm", Normals},    {"map_bump", Heights}, {"bump", Heights}};

    std::string_view rest = without_comment(statements_.argument());
    if (const auto color = colors.find(keyword); color != colors.end()) {
      entry.*color->second = read_color(rest, keyword == "kd");
    } else if (const auto number = numbers.find(keyword); number != numbers.end()) {
      if (rest.starts_with("-halo")) leave_out(take_word(rest));
      entry.*number->second = number_from(take_word(rest), keyword == "d");
    } else if (const auto map = maps.find(keyword); map != maps.end()) {
      read_map(entry, map->second);
    } else if (keyword == "map_ns" && is_from_blender_) {
      read_map(entry, Roughness);
    } else if (keyword == "ps" || keyword == "aniso") {
      if (finite_number<float>(take_word(rest)) != 0.0F) leave_out(statements_.keyword());
    } else if (keyword.starts_with("map_") || keyword == "disp" || keyword == "decal" || keyword == "refl") {
      MtlEntry unused;
      read_map(unused, BaseColor);
      if (keyword != "map_ka") leave_out(statements_.keyword());
    }
  }

  void leave_out(std::string_view what) {
    file_.material_warnings.insert(fmt::format("{:?} in its materials is left out", what));
  }

  /// A model can do without the values that are not `essential`.
  std::optional<float> number_from(std::string_view word, bool essential) {
    const std::optional<double> number = finite_number<double>(word);
    if (number && std::abs(*number) < 1e30) return static_cast<float>(*number);
    const std::string complaint = expectation("a number such as 0.8", word);
    if (essential) statements_.fail(complaint);
    file_.material_warnings.insert(statements_.placed(complaint));
    return std::nullopt;
  }

  std::optional<Rgb> read_color(std::string_view rest, bool essential) {
    std::string_view word = take_word(rest);
    if (word == "spectral") {
      leave_out(word);
      return std::nullopt;
    }
    const bool is_xyz = word == "xyz";
    if (is_xyz) word = take_word(rest);
    const bool is_grey = rest.empty();
    Rgb color;
    for (int i = 0; i < 3; ++i) {
      const std::optional<float> number = number_from(i == 0 || is_grey ? word : take_word(rest), essential);
      if (!number) return std::nullopt;
      color[i] = *number;
    }
    if (is_xyz) {
      color = {dot(color, {3.2406F, -1.5372F, -0.4986F}), dot(color, {-0.9689F, 1.8758F, 0.0415F}),
               dot(color, {0.0557F, -0.2040F, 1.0570F})};
    }
    return glm::max(color, 0.0F);
  }

  /// As many as there are, up to `most`, in place of the first of `values`.
  static Vec3f take_numbers(std::string_view& text, int most, Vec3f values) {
    for (int i = 0; i < most; ++i) {
      std::string_view after = text;
      const std::optional<float> number = finite_number<float>(take_word(after));
      if (!number) break;
      values[i] = *number;
      text = after;
    }
    return values;
  }

  /// False if `text` does not start with an option.
  bool take_option(std::string_view& text, ModelMap& map, MtlEntry& entry) {
    std::string_view rest = text;
    const std::string_view option = take_word(rest);
    if (option == "-o") {
      map.offset = take_numbers(rest, 3, Vec3f(0));
    } else if (option == "-s") {
      const Vec3f scale = take_numbers(rest, 3, Vec3f(1));
      map.per_u.x = scale.x;
      map.per_v.y = scale.y;
    } else if (option == "-mm") {
      const Vec3f range = take_numbers(rest, 2, {0, 1, 0});
      map.base = range.x;
      map.gain = range.y;
    } else if (option == "-bm") {
      entry.bump_size = take_numbers(rest, 1, Vec3f(1)).x;
    } else if (option == "-t") {
      if (take_numbers(rest, 3, Vec3f(0)) != Vec3f(0)) leave_out(option);
    } else if (option == "-clamp") {
      if (take_word(rest) == "on") map.wraps.fill(ModelMap::Wrap::Clamp);
    } else if (option == "-imfchan") {
      const std::size_t channel = std::string_view("rgbm").find(take_word(rest));
      map.channel = channel < 4 ? ModelMap::Channel(channel) : ModelMap::Channel::Grey;
    } else if (option == "-blendu" || option == "-blendv" || option == "-cc" || option == "-texres" ||
               option == "-boost" || option == "-type" || option == "-colorspace") {
      take_word(rest);
    } else {
      return false;
    }
    text = rest;
    return true;
  }

  /// Some programs put the options after the name.
  void read_map(MtlEntry& entry, ModelMaterial::Role role) {
    ModelMap map{.channel =
                     role == ModelMaterial::Alpha ? ModelMap::Channel::Coverage : ModelMap::Channel::Grey};
    std::string_view rest = statements_.argument();
    while (take_option(rest, map, entry)) {
    }
    const std::string_view start = rest;
    std::string_view name;
    while (!take_word(rest).empty()) {
      name = without_blanks(start.substr(0, start.size() - rest.size()));
      if (take_option(rest, map, entry)) break;
    }
    while (take_option(rest, map, entry)) {
    }
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
      name = name.substr(1, name.size() - 2);
    if (name.empty()) return;
    // A comment follows the name's extension; any other `#` is a part of it.
    const std::string_view bare = without_comment(name);
    map.image =
        image_named(file_, path_, std::string(std::filesystem::path(bare).has_extension() ? bare : name));
    entry.maps[role] = map;
  }

  const std::filesystem::path& path_;
  WavefrontStatements statements_;
  MeshFile& file_;
  std::vector<MtlEntry> entries_;
  bool is_from_blender_ = false;
};

}  // namespace

void read_mtl(const std::filesystem::path& path, MeshFile& file, MaterialNames& names) {
  MtlReader(path, file).read(names);
}

}  // namespace sdl
