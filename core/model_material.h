#pragma once

#include <array>

#include "core/color.h"

namespace sdl {

/// How many sets of uv a model's vertices may have.
inline constexpr int model_uv_sets = 4;

/// An image laid over a model's uv, in which v points up.
struct ModelMap {
  enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };
  /// Where a map of single values has them. `Coverage` is alpha, or grey in an image without any.
  enum class Channel : std::uint8_t { Red, Green, Blue, Alpha, Grey, Coverage };

  int image = -1;  ///< Its number in the model, or -1 for no map.
  std::uint8_t uv_set = 0;
  std::array<Wrap, 2> wraps{};
  Channel channel = Channel::Grey;
  bool is_smooth = true;
  Vec2f per_u{1, 0};
  Vec2f per_v{0, 1};
  Vec2f offset{0};
  float base = 0;  ///< A value in the image stands for `base + gain * value`.
  float gain = 1;

  SDL_KERNEL Vec2 moved(const Vec2& uv) const {
    return uv.x * Vec2(per_u) + uv.y * Vec2(per_v) + Vec2(offset);
  }
};

/// A material of a model file, in glTF's terms. A map multiplies the value of the same name.
struct ModelMaterial {
  enum Role : std::uint8_t {
    BaseColor,
    Emission,
    Alpha,
    Metallic,
    Roughness,
    Transmission,
    Coat,
    Normals,
    Heights,
    role_count
  };
  enum class Shading : std::uint8_t { Unstated, Physical, Unlit };
  enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

  Shading shading = Shading::Unstated;
  AlphaMode alpha_mode = AlphaMode::Blend;
  /// Otherwise the map replaces the vertices' colours, which replace `color`.
  bool multiplies_colors = false;
  /// In place of `color` under the file's own shading: MTL colours metal and glass apart.
  bool has_physical_color = false;
  Rgb color{1};
  Rgb physical_color{1};
  Rgb emission{0};
  float alpha = 1;
  float alpha_cutoff = 0.5F;
  float metallic = 0;
  float roughness = 1;
  float transmission = 0;
  float coat = 0;
  float ior = 1.5F;
  float bump_size = 1;
  bool is_thick = false;  ///< It is said to bound a volume.
  Rgb absorption{0};      ///< Per unit of length inside.
  std::array<ModelMap, role_count> maps;
};

}  // namespace sdl
