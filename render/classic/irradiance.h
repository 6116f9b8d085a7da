#pragma once

#include "geometry/bvh/bvh.h"
#include "render/classic/context.h"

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

/// The sites that one camera ray found too few records for.
class SiteLog {
 public:
  struct Entry {
    Site site;
    Volumes volumes;
  };

  SDL_KERNEL void add(const Site& site) {
    if (count_ < std::size(entries_)) entries_[count_++] = {site, *site.from.volumes};
  }
  std::span<const Entry> entries() const { return {entries_, count_}; }
  void clear() { count_ = 0; }

 private:
  Entry entries_[8];
  std::size_t count_ = 0;
};

/// The mean colour that a site sees around `normal`. `albedo` is the most of it that will be reflected.
SDL_KERNEL Rgb irradiance(Context& context, const Site& site, const Vec3& normal, float albedo,
                          const Lineage& lineage);

/// Sets all of a record but its reach, which gets the harmonic mean of the distances seen.
SDL_KERNEL IrradianceRecord gather(Context& context, const Site& site, int rays, std::int16_t crossings = 0);

}  // namespace sdl::classic
