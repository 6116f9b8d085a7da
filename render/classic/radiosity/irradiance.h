#pragma once

#include "core/math/directions.h"
#include "core/math/sampling.h"
#include "geometry/bvh/bvh.h"
#include "render/classic/context.h"
#include "render/shading/optics.h"

// Radiosity. The light that reaches the surfaces in view is gathered at scattered points before any tile is
// rendered, and interpolated between them. Further bounces follow single paths, whose noise the gathering
// averages away.
namespace sdl::classic {

/// A point of a surface that needs indirect light.
struct Site {
  Vec3 point;
  Vec3 normal;
  Vec3 face_normal;
  double time;
  Departure from;
};

/// The light gathered at one site.
struct IrradianceRecord {
  Vec3 point;
  Vec3f normal;
  float reach;
  Rgb mean;         ///< Of the colours seen, weighted by the cosine.
  Rgb per_tilt[3];  ///< How `mean` changes as the normal leans toward x, y and z.
};

struct IrradianceCache {
  std::span<const IrradianceRecord> records;
  Bvh tree;
};

/// The sites that a packet of camera rays found too few records for.
class SiteLog {
 public:
  struct Entry {
    Site site;
    Volumes volumes;
    std::uint64_t key;
  };

  SDL_KERNEL void add(const Site& site, std::uint64_t key) {
    if (count_ < std::size(entries_)) entries_[count_++] = {site, *site.from.volumes, key};
  }
  std::span<const Entry> entries() const { return {entries_, count_}; }
  void clear() { count_ = 0; }

 private:
  Entry entries_[8 * packet_size];
  std::size_t count_ = 0;
};

/// Points that ask the cache for light.
template <int N>
struct LitPoints {
  LaneCount<N> count;
  Packet<Vec3, N> points;
  Packet<Vec3f, N> normals;
  Packet<Vec3f, N> lit_normals;  ///< With bumps, where they count.
};

/// The records around each point, weighted.
template <int N>
struct RecordBlends {
  Packet<Rgb, N> sums;
  Packet<float, N> weights;
};

template <int N>
SDL_KERNEL void blend_records(const IrradianceCache& cache, const LitPoints<N>& at, RecordBlends<N>& blends);

/// One of `count` directions around a normal, with a density that follows the cosine.
SDL_KERNEL inline Vec3 gather_direction(const Frame& around, int index, int count, const Vec2& shift) {
  // A sunflower spiral spreads the rays more evenly than a grid does.
  return around.to_world(
      around_pole(std::sqrt(1 - (index + shift.x) / count), spread_number(index, shift.y)));
}

SDL_KERNEL inline Vec3 above_face(const Vec3& direction, const Vec3& face_normal) {
  return pick(dot(direction, face_normal) < 0, mirrored(direction, face_normal), direction);
}

/// What a ray from a site saw, with the scene's cap on brightness and its greying.
SDL_KERNEL Rgb as_radiosity_sample(const RadiositySettings& settings, const Rgb& seen);

/// Sets all of a record but its reach, which gets the harmonic mean of the distances seen.
IrradianceRecord gather(ClassicContext& context, const Site& site, int rays, std::uint64_t key);

}  // namespace sdl::classic
