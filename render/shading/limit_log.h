#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "render/shading/volumes.h"

namespace sdl {

/// The limits that have changed a picture so far. Any thread may add to it.
class LimitLog {
 public:
  enum class Limit : std::uint8_t { Volumes, Media, Layers, BlendedTextures, Photons, WaitingRays };

  SDL_KERNEL void note_if(bool reached, Limit limit) {
    if (reached) reached_ |= 1U << static_cast<unsigned>(limit);
  }

  /// For the volumes that a ray runs through.
  SDL_KERNEL void check(const Volumes& volumes) {
    std::size_t media = 0;
    for (const Volume* volume : volumes.all()) media += volume->interior->media.size();
    note_if(media > limits::media_at_a_point, Limit::Media);
    note_if(volumes.overflowed(), Limit::Volumes);
  }

  SDL_KERNEL bool empty() const { return reached_ == 0; }
  std::vector<std::string> warnings() const;

 private:
  /// On a device, each thread has a log of its own.
  std::conditional_t<on_device, unsigned, std::atomic<unsigned>> reached_ = 0;
};

}  // namespace sdl
