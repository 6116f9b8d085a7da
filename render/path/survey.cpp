#include "render/path/survey.h"

#include <unordered_set>

#include "material/pattern.h"

namespace sdl::path {
namespace {

class Surveyor {
 public:
  explicit Surveyor(const SceneView& scene) {
    const GlobalSettings& settings = scene.settings;
    ignore_if(settings.radiosity.has_value(), "'radiosity', and finds indirect light in its own way");
    ignore_if(settings.subsurface.has_value(),
              "'subsurface'; scattering media in the object gives that look");
    look_at(scene.atmosphere.media);
    for (const Solid* solid : scene.solids.unbounded) look_at(*solid);
    for (const Aggregate::Tree& tree : scene.solids.trees) {
      for (const Solid* solid : std::span(tree.solids, tree.bvh.item_count)) look_at(*solid);
    }
  }

  Survey found;

 private:
  void ignore_if(bool used, const char* what) {
    if (used) found.warnings.insert(std::string("the path tracer ignores ") + what);
  }

  void look_at(const Solid& solid) {
    const Appearance& look = *solid.appearance;
    look_at(look.volume->interior->media);
    look_at(look.outside.texture);
    look_at(look.inside.texture);
    if (!look.shape_has_textures) return;
    const std::span<const Texture* const> own = own_textures(solid.shape);
    if (!seen_.insert(own.data()).second) return;
    for (const Texture* texture : own) look_at(texture);
  }

  void look_at(std::span<const Media> list) {
    for (const Media& media : list) {
      found.has_media = true;
      ignore_if(media.extinction != 1, "'extinction': what a medium scatters, it takes from the beam");
    }
  }

  void look_at(const Texture* texture) {
    if (texture == nullptr || !seen_.insert(texture).second) return;
    for (const Layer& layer : texture->layers) {
      const Finish& finish = *layer.finish;
      ignore_if(finish.reflection.exponent != 1, "a reflection's 'exponent'");
      ignore_if(max_component(finish.ambient) > Finish{}.ambient.r,
                "'ambient'; 'emission' makes a surface glow");
    }
    if (texture->pattern == nullptr) return;
    for (const MapEntry<const Texture*>& entry : texture->pattern->map) look_at(entry.value);
  }

  std::unordered_set<const void*> seen_;
};

}  // namespace

Survey survey(const SceneView& scene) { return Surveyor(scene).found; }

}  // namespace sdl::path
