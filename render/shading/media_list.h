#pragma once

#include "material/points.h"
#include "render/shading/volumes.h"

namespace sdl {

/// The sum of the media at a point, per unit of length.
struct MediaPoint {
  Rgb extinction{0};
  Rgb emission{0};
  Rgb scattering{0};
};

template <int N>
struct Packet<MediaPoint, N> {
  Packet<Rgb, N> extinction, emission, scattering;

  SDL_KERNEL MediaPoint operator[](int lane) const {
    return {extinction[lane], emission[lane], scattering[lane]};
  }
  SDL_KERNEL void set(int lane, const MediaPoint& value) {
    extinction.set(lane, value.extinction), emission.set(lane, value.emission),
        scattering.set(lane, value.scattering);
  }
};

/// The media that a ray runs through: those of its volumes, or those of the atmosphere.
class MediaList {
 public:
  struct Entry {
    const Media* media;
    const Transform* media_from_world;

    template <int N>
    SDL_LARGE_KERNEL void find_densities(const Packet<Vec3, N>& points, Count<N> count,
                                         Packet<Rgb, N>& densities) const;

    SDL_KERNEL Rgb density_at(const Vec3& point) const {
      Packet<Rgb, 1> density;
      find_densities(packet_of(point), 1, density);
      return density[0];
    }
  };

  SDL_KERNEL explicit MediaList(std::span<const Media> atmosphere) { add(atmosphere, nullptr); }

  SDL_KERNEL explicit MediaList(const Volumes& volumes) {
    for (const Volume* volume : volumes.all()) add(volume->interior->media, volume->interior_from_world);
  }

  SDL_KERNEL std::span<const Entry> entries() const { return {entries_, count_}; }
  SDL_KERNEL bool empty() const { return count_ == 0; }

  template <int N>
  SDL_LARGE_KERNEL void find(const Packet<Vec3, N>& points, Count<N> count,
                             Packet<MediaPoint, N>& sums) const;

  SDL_KERNEL MediaPoint at(const Vec3& point) const {
    Packet<MediaPoint, 1> sum;
    find(packet_of(point), 1, sum);
    return sum[0];
  }

  SDL_KERNEL void add(std::span<const Media> list, const Transform* media_from_world) {
    for (const Media& media : list) {
      if (count_ < capacity) entries_[count_++] = {&media, media_from_world};
    }
  }

 private:
  static constexpr std::size_t capacity = limits::media_at_a_point;

  Entry entries_[capacity];
  std::size_t count_ = 0;
};

}  // namespace sdl
