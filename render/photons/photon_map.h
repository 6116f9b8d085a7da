#pragma once

#include <vector>

#include "geometry/bvh/bvh.h"
#include "render/photons/photon.h"
#include "render/shading/media_list.h"

namespace sdl {

/// The photons nearest to a point.
struct Gathering {
  static constexpr int most_wanted = 200;
  static constexpr int capacity = 512;

  std::uint32_t indices[capacity];  ///< In the map's list, in an order that depends on the point alone.
  int count = 0;
  /// The next search starts from it, so that one for a neighbouring point is quick.
  float squared_radius = 0;

  SDL_KERNEL std::span<const std::uint32_t> all() const { return {indices, static_cast<std::size_t>(count)}; }
  SDL_KERNEL float area() const { return static_cast<float>(pi) * squared_radius; }
  SDL_KERNEL float volume() const { return area() * std::sqrt(squared_radius) * 4 / 3; }
};

struct PhotonMap {
  /// So many photons in a row lie close together, and make one item of the tree.
  static constexpr std::size_t cluster_size = 32;

  /// Their parts, side by side. Spare places hold photons that are too far away to be found.
  struct Cluster {
    float offsets[3][cluster_size];
    std::uint32_t bits[2][cluster_size];
  };

  Vec3 origin{0};
  std::span<const Cluster> clusters;
  Bvh tree;                              ///< Around `origin`.
  std::span<const std::uint32_t> order;  ///< Of the clusters in the tree.
  Box3 reached;                          ///< No point outside it gathers anything.
  float radius = 0;
  int least = 0;
  int most = 0;

  /// A `radius` of 0 is chosen from the photons' density.
  static PhotonMap build(Arena& arena, const Vec3& origin, std::vector<Photon> photons,
                         const PhotonSettings& settings, double radius, double radius_factor);

  SDL_KERNEL Photon photon(std::size_t index) const {
    const auto& [offsets, bits] = clusters[index / cluster_size];
    const std::size_t i = index % cluster_size;
    return {{offsets[0][i], offsets[1][i], offsets[2][i]}, {bits[0][i], bits[1][i]}};
  }

  /// A `rough` gathering takes few photons.
  SDL_LARGE_KERNEL void gather(const Vec3& point, bool rough, Gathering& gathering) const;
};

struct PhotonMaps {
  PhotonMap surfaces;
  PhotonMap media;

  SDL_KERNEL bool has_media() const { return !media.clusters.empty(); }
  SDL_KERNEL Rgb light_in_media(const MediaList& list, const Vec3& point, const Vec3& ray_direction) const;
};

}  // namespace sdl
