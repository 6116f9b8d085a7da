#include "interpreter/blocks/shapes/model_paints.h"

#include <fmt/format.h>

#include "core/error.h"
#include "interpreter/blocks/materials/image_sources.h"
#include "scene/scene.h"

namespace sdl {
namespace {

/// Exporters give both kinds as `bump`. A map of normals is mostly the light blue of a flat surface.
bool shows_normals(const Pixels& pixels) {
  constexpr int side = 8;
  Rgb sum(0);
  for (int i = 0; i < side * side; ++i)
    sum += pixels
               .color((2 * (i % side) + 1) * pixels.width / (2 * side),
                      (2 * (i / side) + 1) * pixels.height / (2 * side))
               .rgb;
  const Rgb mean = sum / float{side * side};
  return std::abs(mean.r - mean.b) + std::abs(mean.g - mean.b) > 0.25F && mean.b > 0.7F;
}

class ModelPainter {
 public:
  ModelPainter(Reader& in, LoadedModel& model, Location at, std::set<std::string>& warnings)
      : in_(in), model_(model), at_(at), warnings_(warnings) {}

  std::vector<const Painting*> paint() {
    // An image that is not shown is still an input, which no output may replace.
    for (const MeshFile::Image& image : model_.file.images) find(image);
    std::set<std::uint32_t> used;
    for (const LoadedModel::Part& part : model_.parts)
      used.insert(part.materials.begin(), part.materials.end());
    std::vector<Paint> all(model_.file.materials.size() + 1);
    for (const std::uint32_t number : used) all[number] = paint_of(number);
    const std::span<const Paint> paints = in_.arena().adopt(std::move(all));
    std::vector<const Painting*> paintings;
    for (const LoadedModel::Part& part : model_.parts) paintings.push_back(painting_of(part, paints));
    return paintings;
  }

 private:
  const Painting* painting_of(const LoadedModel::Part& part, std::span<const Paint> paints) {
    Painting painting = part.painting;
    if (part.materials.empty() && painting.colors.values.empty()) return nullptr;
    painting.paints = paints;
    painting.working_gamma =
        in_.scene().settings.gamma.value_or(knows_gamma() ? Gamma::linear() : Gamma::srgb());
    Texture summary{.traits = {.opaque = !part.has_clear_colors}};
    for (const std::uint32_t number : part.materials) {
      summary.traits.include(paints[number].traits());
      if (paints[number].material.transmission > 0) painting.absorption = paints[number].material.absorption;
    }
    painting.summary = in_.arena().intern(summary);
    return in_.arena().make(painting);
  }

  Paint paint_of(std::uint32_t number) {
    ModelMaterial material = model_.file.materials[number];
    std::array<const Bitmap*, ModelMaterial::role_count> images{};
    for (int role = 0; role < ModelMaterial::role_count; ++role) {
      if (material.maps[role].image >= 0)
        images[role] = bitmap_for(material.maps[role],
                                  role == ModelMaterial::BaseColor || role == ModelMaterial::Emission);
    }
    if (images[ModelMaterial::Heights] != nullptr && images[ModelMaterial::Normals] == nullptr &&
        shows_normals(images[ModelMaterial::Heights]->pixels)) {
      std::swap(images[ModelMaterial::Heights], images[ModelMaterial::Normals]);
      material.maps[ModelMaterial::Normals] = material.maps[ModelMaterial::Heights];
    }
    // The factor is usually white, and meant for a map that is mostly black.
    if (material.maps[ModelMaterial::Emission].image >= 0 && images[ModelMaterial::Emission] == nullptr)
      material.emission = Rgb(0);
    return Paint::of(in_.arena(), material, images, model_.sheets.contains(number));
  }

  /// Old scenes use colours as they are stored.
  bool knows_gamma() const { return in_.version() >= 3.7 || in_.scene().settings.gamma; }

  const Bitmap* bitmap_for(const ModelMap& map, bool has_colors) {
    ImageSource source{image_numbered(map.image)};
    if (!source.file) return nullptr;
    if (has_colors && model_.file.images[map.image].is_srgb)
      source.gamma = knows_gamma() ? Gamma::srgb() : Gamma::linear();
    Bitmap bitmap = bitmap_of(in_, source, has_colors ? ImageUse::Colors : ImageUse::Data);
    if (map.is_smooth) bitmap.interpolation = Bitmap::Interpolation::Bilinear;
    return in_.arena().intern(bitmap);
  }

  std::optional<std::string> find(const MeshFile::Image& image) const {
    for (const std::filesystem::path& path : image.paths) {
      if (auto found = in_.look_for_file(path.string(), at_)) return found;
    }
    return std::nullopt;
  }

  std::shared_ptr<const ImageFile> image_numbered(int number) {
    const MeshFile::Image& image = model_.file.images[number];
    if (const auto found = find(image)) return load_image(in_, *found, at_);
    if (!image.paths.empty()) {
      warnings_.insert(fmt::format("cannot find its image {:?}", image.paths[0].string()));
      return nullptr;
    }
    try {
      return model_.inner_image(number);
    } catch (const InputError& error) {
      throw InputError(fmt::format("an image inside it cannot be read: {}", error.what()));
    }
  }

  Reader& in_;
  LoadedModel& model_;
  Location at_;
  std::set<std::string>& warnings_;
};

}  // namespace

std::vector<const Painting*> paint_model(Reader& in, LoadedModel& model, Location at,
                                         std::set<std::string>& warnings) {
  return ModelPainter(in, model, at, warnings).paint();
}

}  // namespace sdl
