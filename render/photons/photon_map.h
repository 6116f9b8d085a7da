#pragma once

#include <vector>

#include "render/shading/media_list.h"

namespace sdl {

struct Photon {
  Vec3f offset;  ///< From its map's origin.
  Vec3f toward_light;
  Rgb power;  ///< Light colour times the area, or in media the volume, that it stands for.
  std::uint8_t axis;

  /// The photons' density on a surface already holds the cosine that shading will apply again.
  SDL_KERNEL float per_cosine(const Vec3f& normal) const {
    return 1 / std::max(0.1F, std::abs(dot(toward_light, normal)));
  }
};

/// The photons nearest to a point.
struct Gathering {
  static constexpr int capacity = 400;

  struct Entry {
    float squared_distance;
    const Photon* photon;
  };

  Entry entries[capacity];
  int count = 0;
  float squared_radius = 0;

  SDL_KERNEL std::span<const Entry> all() const { return {entries, static_cast<std::size_t>(count)}; }
  SDL_KERNEL float area() const { return static_cast<float>(pi) * squared_radius; }
  SDL_KERNEL float volume() const { return area() * std::sqrt(squared_radius) * 4 / 3; }
};

/// A k-d tree, stored in place: the median of each range is its root.
struct PhotonMap {
  Vec3 origin{0};
  std::span<const Photon> photons;
  Box3 reached;  ///< No point outside it gathers anything.
  float radius = 0;
  int least = 0;
  int most = 0;

  /// A `radius` of 0 is chosen from the photons' density.
  static PhotonMap build(Arena& arena, const Vec3& origin, std::vector<Photon> photons,
                         const PhotonSettings& settings, double radius, double radius_factor);

  /// A `rough` gathering takes few photons.
  SDL_LARGE_KERNEL void gather(const Vec3& point, bool rough, Gathering& gathering) const;
};

struct PhotonMaps {
  PhotonMap surfaces;
  PhotonMap media;

  SDL_KERNEL bool has_media() const { return !media.photons.empty(); }
  SDL_KERNEL Rgb light_in_media(const MediaList& list, const Vec3& point, const Vec3& ray_direction) const;
};

}  // namespace sdl
