#pragma once

#include "render/shading/volumes.h"

namespace sdl {

/// The sum of the media at a point, per unit of length.
struct MediaPoint {
  Rgb extinction{0};
  Rgb emission{0};
  Rgb scattering{0};
};

/// The media that a ray runs through: those of its volumes, or those of the atmosphere.
class MediaList {
 public:
  struct Entry {
    const Media* media;
    const Transform* media_from_world;

    SDL_KERNEL Rgb density_at(const Vec3& point) const {
      const Vec3 local = media_from_world != nullptr ? media_from_world->point(point) : point;
      Rgb density(1);
      for (const Pigment& factor : media->densities) {
        if (!is_black(density)) density *= factor.at(local, {point}).rgb;
      }
      return density;
    }
  };

  SDL_KERNEL explicit MediaList(std::span<const Media> atmosphere) { add(atmosphere, nullptr); }

  SDL_KERNEL explicit MediaList(const Volumes& volumes) {
    for (const Volume* volume : volumes.all()) add(volume->interior->media, volume->interior_from_world);
  }

  SDL_KERNEL std::span<const Entry> entries() const { return {entries_, count_}; }
  SDL_KERNEL bool empty() const { return count_ == 0; }

  SDL_KERNEL MediaPoint at(const Vec3& point) const {
    MediaPoint sum;
    for (const Entry& entry : entries()) {
      const Media* const media = entry.media;
      const Rgb density = entry.density_at(point);
      sum.extinction += density * (media->absorption + media->extinction * media->scattering);
      sum.emission += density * media->emission;
      sum.scattering += density * media->scattering;
    }
    return sum;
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
