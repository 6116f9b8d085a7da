#pragma once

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

/// The records around a site, weighted.
struct RecordBlend {
  Rgb sum{0};
  float weight = 0;
};

/// For light on a surface with `lit_normal`.
SDL_KERNEL RecordBlend blend_records(const IrradianceCache& cache, const Site& site, const Vec3& lit_normal);

/// One of `count` directions around a normal, with a density that follows the cosine.
SDL_KERNEL Vec3 gather_direction(const Vec3& normal, int index, int count, const Vec2& shift);

SDL_KERNEL inline Vec3 above_face(const Vec3& direction, const Vec3& face_normal) {
  return dot(direction, face_normal) < 0 ? mirrored(direction, face_normal) : direction;
}

/// What a ray from a site saw, with the scene's cap on brightness and its greying.
SDL_KERNEL Rgb as_radiosity_sample(const RadiositySettings& settings, const Rgb& seen);

/// Sets all of a record but its reach, which gets the harmonic mean of the distances seen.
IrradianceRecord gather(ClassicContext& context, const Site& site, int rays, std::uint64_t key);

}  // namespace sdl::classic
