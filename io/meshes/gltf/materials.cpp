#include "io/meshes/gltf/materials.h"

#include <fmt/format.h>

namespace sdl::gltf {
namespace {

using enum ModelMaterial::Role;
using Channel = ModelMap::Channel;

float share(const Value& value, double usual) { return static_cast<float>(saturate(value.number(usual))); }

Rgb unit_color(const Value& value, double usual) { return glm::clamp(value.vector(Vec3(usual)), 0.0, 1.0); }

void read_color_and_alpha(const Value& factor, ModelMaterial& material) {
  const glm::vec4 color = glm::clamp(factor.vector(glm::dvec4(1)), 0.0, 1.0);
  material.color = color;
  material.alpha = color.a;
}

ModelMap::Wrap wrap_named(const Value& code) {
  constexpr std::size_t clamp_to_edge = 33071;
  constexpr std::size_t mirrored_repeat = 33648;
  if (code.whole() == clamp_to_edge) return ModelMap::Wrap::Clamp;
  return code.whole() == mirrored_repeat ? ModelMap::Wrap::Mirror : ModelMap::Wrap::Repeat;
}

/// The file's v points down, and ours up.
void read_uv_transform(const Value& transform, ModelMap& map) {
  const Vec2 offset = transform["offset"].vector(Vec2(0));
  const Vec2 scale = transform["scale"].vector(Vec2(1));
  const double angle = transform["rotation"].number();
  map.per_u = scale.x * Vec2(std::cos(angle), std::sin(angle));
  map.per_v = scale.y * Vec2(-std::sin(angle), std::cos(angle));
  map.offset = Vec2f(offset.x, 1 - offset.y) - map.per_v;
}

}  // namespace

std::uint32_t Materials::use(const Value& number) {
  if (!number) return MeshFile::no_material;
  const auto [known, is_new] = materials_.try_emplace(number.index_in("materials"), file_.materials.size());
  if (is_new) file_.materials.push_back(read(number.entry_of("materials")));
  return known->second;
}

ModelMaterial Materials::read(const Value& source) {
  using AlphaMode = ModelMaterial::AlphaMode;
  const std::string_view mode = source["alphaMode"].text();
  ModelMaterial material{.shading = source.extension("KHR_materials_unlit")
                                        ? ModelMaterial::Shading::Unlit
                                        : ModelMaterial::Shading::Physical,
                         .alpha_mode = mode == "BLEND"  ? AlphaMode::Blend
                                       : mode == "MASK" ? AlphaMode::Mask
                                                        : AlphaMode::Opaque,
                         .multiplies_colors = true,
                         .alpha_cutoff = static_cast<float>(source["alphaCutoff"].number(0.5))};
  if (const Value glossy = source.extension("KHR_materials_pbrSpecularGlossiness")) {
    read_specular_and_gloss(glossy, material);
  } else {
    read_metal_and_roughness(source["pbrMetallicRoughness"], material);
  }
  if (material.shading == ModelMaterial::Shading::Unlit) return material;

  const double strength = source.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
  material.emission = glm::clamp(source["emissiveFactor"].vector(Vec3(0)) * strength, 0.0, 1e20);
  material.maps[Emission] = map(source["emissiveTexture"]);
  material.maps[Normals] = map(source["normalTexture"]);
  material.bump_size = static_cast<float>(source["normalTexture"]["scale"].number(1));
  read_glass_and_coat(source, material);
  read_specular(source.extension("KHR_materials_specular"), material);

  if (source["occlusionTexture"]) leave_out("occlusionTexture");
  if (!is_black(unit_color(source.extension("KHR_materials_sheen")["sheenColorFactor"], 0)))
    leave_out("KHR_materials_sheen");
  for (const auto& [extension, amount] : {std::pair("KHR_materials_iridescence", "iridescenceFactor"),
                                          std::pair("KHR_materials_anisotropy", "anisotropyStrength")}) {
    if (source.extension(extension)[amount].number() > 0) leave_out(extension);
  }
  return material;
}

void Materials::read_metal_and_roughness(const Value& source, ModelMaterial& material) {
  read_color_and_alpha(source["baseColorFactor"], material);
  material.metallic = share(source["metallicFactor"], 1);
  material.roughness = share(source["roughnessFactor"], 1);
  material.maps[BaseColor] = map(source["baseColorTexture"]);
  material.maps[Metallic] = map(source["metallicRoughnessTexture"], Channel::Blue);
  material.maps[Roughness] = map(source["metallicRoughnessTexture"], Channel::Green);
}

/// What reflects more than any paint or glass does is taken for metal.
void Materials::read_specular_and_gloss(const Value& source, ModelMaterial& material) {
  read_color_and_alpha(source["diffuseFactor"], material);
  material.maps[BaseColor] = map(source["diffuseTexture"]);
  const float gloss = share(source["glossinessFactor"], 1);
  if (const Value texture = source["specularGlossinessTexture"]) {
    material.maps[Roughness] = map(texture, Channel::Alpha);
    material.maps[Roughness].base = 1;
    material.maps[Roughness].gain = -gloss;
    return leave_out("the colour of specularGlossinessTexture");
  }
  material.roughness = 1 - gloss;
  const Rgb extra = glm::max(unit_color(source["specularFactor"], 1) - 0.04F, 0.0F);
  if (is_black(extra) || source["diffuseTexture"]) return;
  material.metallic = max_component(extra) / (max_component(extra) + max_component(material.color));
  material.physical_color = glm::min(material.color + extra, 1.0F);
  material.has_physical_color = true;
}

void Materials::read_glass_and_coat(const Value& source, ModelMaterial& material) {
  const Value transmission = source.extension("KHR_materials_transmission");
  material.transmission = share(transmission["transmissionFactor"], 0);
  material.maps[Transmission] = map(transmission["transmissionTexture"], Channel::Red);
  // An index of 0 stands for an endless one.
  constexpr double greatest_ior = 1000;
  const double ior = source.extension("KHR_materials_ior")["ior"].number(1.5);
  material.ior = static_cast<float>(ior == 0 ? greatest_ior : std::clamp(ior, 1.0, greatest_ior));

  const Value volume = source.extension("KHR_materials_volume");
  material.is_thick = volume["thicknessFactor"].number() > 0;
  if (const double distance = volume["attenuationDistance"].number(); material.is_thick && distance > 1e-20) {
    const Rgb left = glm::max(unit_color(volume["attenuationColor"], 1), 1e-6F);
    for (int i = 0; i < 3; ++i) material.absorption[i] = static_cast<float>(-std::log(left[i]) / distance);
  }

  const Value coat = source.extension("KHR_materials_clearcoat");
  material.coat = share(coat["clearcoatFactor"], 0);
  material.maps[Coat] = map(coat["clearcoatTexture"], Channel::Red);
  if (material.coat == 0) return;
  if (coat["clearcoatRoughnessFactor"].number() > 0.1) leave_out("clearcoatRoughnessFactor");
  if (coat["clearcoatNormalTexture"]) leave_out("clearcoatNormalTexture");
}

/// A plain change in how much is reflected is a change of the index, unless light passes.
void Materials::read_specular(const Value& source, ModelMaterial& material) {
  const Vec3 scale = source["specularColorFactor"].vector(Vec3(1)) * source["specularFactor"].number(1);
  const bool is_plain =
      scale == Vec3(scale.x) && !source["specularTexture"] && !source["specularColorTexture"];
  if (is_plain && scale.x == 1) return;
  if (!is_plain || !is_finite(scale) || material.transmission > 0) return leave_out("KHR_materials_specular");
  const double amplitude =
      std::min((material.ior - 1) / (material.ior + 1) * std::sqrt(std::max(scale.x, 0.0)), 0.99);
  material.ior = static_cast<float>((1 + amplitude) / (1 - amplitude));
}

ModelMap Materials::map(const Value& use, Channel channel) {
  if (!use) return {};
  const Value texture = use.required("index").entry_of("textures");
  const Value sampler = texture["sampler"].entry_of("samplers");
  const Value transform = use.extension("KHR_texture_transform");
  const std::size_t uv_set = transform["texCoord"].whole(use["texCoord"].whole());
  if (uv_set >= model_uv_sets || !texture["source"]) {
    leave_out(texture["source"] ? fmt::format("a texture on TEXCOORD_{}", uv_set)
                                : "a texture without a PNG or JPEG image");
    return {};
  }
  constexpr std::size_t nearest = 9728;
  ModelMap map{.image = image(texture["source"]),
               .uv_set = static_cast<std::uint8_t>(uv_set),
               .wraps = {wrap_named(sampler["wrapS"]), wrap_named(sampler["wrapT"])},
               .channel = channel,
               .is_smooth = sampler["magFilter"].whole() != nearest};
  read_uv_transform(transform, map);
  return map;
}

int Materials::image(const Value& number) {
  const Value source = number.entry_of("images");
  const auto [known, is_new] = images_.try_emplace(number.whole(), file_.images.size());
  if (!is_new) return known->second;
  if (const Value view = source["bufferView"]) {
    file_.images.push_back({.bytes = std::string(buffers_.view(view))});
  } else if (std::optional<std::string> bytes = inline_bytes(source.required("uri"))) {
    file_.images.push_back({.bytes = std::move(*bytes)});
  } else {
    const std::string name(source["uri"].text());
    known->second = image_named(file_, request_.path, unescaped(name));
    if (name != unescaped(name))
      file_.images[known->second].paths.push_back(named_beside(request_.path, name));
  }
  file_.images[known->second].is_srgb = true;
  return known->second;
}

void Materials::list_all_images(const Value& images) {
  for (const Value& source : images.elements()) {
    const std::string_view uri = source["uri"].text("data:");
    if (!uri.starts_with("data:")) image_named(file_, request_.path, unescaped(uri));
  }
}

void Materials::leave_out(std::string_view what) {
  file_.material_warnings.insert(fmt::format("{} in its materials is left out", what));
}

}  // namespace sdl::gltf
