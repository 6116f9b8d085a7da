#pragma once

#include "core/math/random.h"
#include "render/shading/media_list.h"

namespace sdl::path {

/// The density over the sphere of turning by an angle with that cosine.
SDL_KERNEL double phase_density(const Media& media, double cosine);
SDL_KERNEL Vec3 sample_phase(const Media& media, const Vec3& direction, Vec2 numbers);

/// How a ray fares in a medium.
struct MediumSample {
  double distance;
  const Media* scatterer = nullptr;  ///< Null if it gets to the end.
  Rgb weight{1};
  Rgb glow{0};  ///< Emitted along the way.
};

/// All the media on one stretch of a ray. A solid that is not `hollow` keeps out those around it.
class Medium {
 public:
  SDL_LARGE_KERNEL Medium(const Volumes& volumes, std::span<const Media> atmosphere);

  SDL_KERNEL bool empty() const { return media_.empty(); }

  /// `throughput` says which colours matter.
  SDL_LARGE_KERNEL MediumSample fly(const Ray& ray, double length, const Rgb& throughput, const Vec2& numbers,
                                    Random& random) const;
  SDL_LARGE_KERNEL Rgb transmission(const Ray& ray, double length, Random& random) const;

 private:
  struct Point {
    Rgb extinction{0};
    Rgb scattering{0};
    Rgb emission{0};

    SDL_KERNEL void add(const Media& media, const Rgb& density);
  };

  SDL_LARGE_KERNEL Point at(const Vec3& point) const;
  SDL_KERNEL MediumSample fly_evenly(double length, const Rgb& throughput, const Vec2& numbers) const;
  SDL_KERNEL MediumSample track(const Ray& ray, double length, const Rgb& throughput, double number,
                                Random& random) const;
  SDL_KERNEL Rgb summed_glow(const Ray& ray, double length, double number) const;
  SDL_KERNEL void choose_scatterer(const Vec3& point, const Rgb& throughput, Random& random,
                                   MediumSample& flight) const;

  MediaList media_{std::span<const Media>()};
  Point densest_;
  bool varies_ = false;
};

}  // namespace sdl::path
