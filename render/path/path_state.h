#pragma once

#include <optional>

#include "render/film/film.h"
#include "render/path/world.h"
#include "render/shading/surfaces.h"

namespace sdl::path {

/// Where the ray last scattered, as long as shadow rays from there could have come the same way.
struct MisState {
  ReferencePoint receiver;
  double density;
  int emitter_samples;
};

/// A path so far, but for the volumes that it is in and its random numbers.
struct PathState {
  Ray ray;
  int band;  ///< Its colour if it meets `dispersion`.
  const Solid* last_solid = nullptr;
  double clearance = 0;
  std::optional<MisState> mis;
  Rgb throughput{1};
  Pixel seen;
  int bounces = 0;
  int scatterings = 0;  ///< The bounces that were not sharp.
  bool dispersed = false;
  bool met_matt_surface = false;
  RayKinds kinds = ray_kind::image;

  /// The clamp spares direct light, so that lamps and their highlights keep their strength.
  SDL_KERNEL void add(const RenderSettings& settings, const Rgb& light, bool is_direct) {
    const std::optional<float>& most = settings.clamp;
    const float peak = max_component(light);
    seen.color += is_direct || !most || !(peak > *most) ? light : light * (*most / peak);
  }

  /// For light that a vertex has sampled.
  SDL_KERNEL void add_gathered(const RenderSettings& settings, const Rgb& light) {
    add(settings, throughput * light, scatterings == 0);
  }

  /// For light that the ray itself meets.
  SDL_KERNEL void add_found(const RenderSettings& settings, const Rgb& radiance, float share = 1) {
    add(settings, throughput * radiance * share, scatterings == 0 || (scatterings == 1 && mis));
  }

  SDL_KERNEL float share_of_sky(const SkySampler& sky) const {
    return mis && !sky.empty() ? mis_weight(mis->density, sky.density(ray.direction)) : 1;
  }

  /// Noise from the choice of a `light_source` shows most on the first matt surface.
  SDL_KERNEL std::size_t most_lamp_rays() const {
    return (kinds & ray_kind::radiosity) == 0 ? most_lamps : 1;
  }
  static constexpr std::size_t most_lamps = 8;

  /// For a bounce that is not sharp.
  SDL_KERNEL void scatter(const MisState& from, RayKinds new_kinds) {
    mis = from;
    kinds = new_kinds;
    ++scatterings;
    met_matt_surface = met_matt_surface || kinds == ray_kind::radiosity;
  }

  /// False if Russian roulette, which calls `number()`, ends the path. Only dim ones are at risk, and those
  /// that survive count for the others. The factors give the least noise in a given time, over
  /// `benchmarks/beside_cycles.py`'s kinds of scene.
  template <class Number>
  SDL_KERNEL bool bounce(const Vec3& point, const Vec3& direction, const Solid* solid, double gap,
                         Number number) {
    ray.origin = point;
    ray.direction = direction;
    last_solid = solid;
    clearance = gap;
    const float chance = max_component(throughput) * (++bounces < 4 ? 4.0F : 2.2F);
    if (bounces == 1 || chance >= 1) return true;
    throughput /= chance;
    return number() < chance;
  }
};

/// Whether every point of a solid has one diffuse lobe and nothing else, so that paths can leave it in lanes.
SDL_KERNEL inline bool is_matt(const SceneView& scene, const Solid& solid) {
  const Appearance& look = *solid.appearance;
  if (!solid.opaque || solid.hidden_from != 0 || look.emits || look.principled || look.double_illuminate ||
      look.inside.texture != nullptr || !is_shaded_in_lanes(solid) ||
      look.outside.texture->layers.size() != 1)
    return false;
  const Finish& finish = *look.outside.texture->layers.front().finish;
  return finish.phong <= 0 && finish.specular <= 0 && !finish.reflection.any() && finish.irid.amount == 0 &&
         finish.fresnel == 0 && finish.diffuse_back <= 0 && finish.crand == 0 &&
         scene.lights_on(look).size() <= PathState::most_lamps;
}

/// A path that is in no volume, with what its ray hits. `sampler` is at that vertex.
struct ArrivedPath {
  PathState state;
  Sampler sampler;
  Random for_shading;
  Hit hit;
};

}  // namespace sdl::path
