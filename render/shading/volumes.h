#pragma once

#include "scene/view.h"

namespace sdl {

/// The volumes that a ray is in, the oldest first.
class Volumes {
 public:
  Volumes() = default;
  /// Each waiting ray has a copy, and most are in no volume.
  SDL_KERNEL Volumes(const Volumes& other) { *this = other; }
  SDL_KERNEL Volumes& operator=(const Volumes& other) {
    count_ = other.count_;
    overflowed_ = other.overflowed_;
    for (std::uint32_t i = 0; i < count_; ++i) entries_[i] = other.entries_[i];
    return *this;
  }

  SDL_KERNEL static Volumes at_camera(const SceneView& scene, const Ray& ray) {
    Volumes volumes;
    const Vec3 start = ray.at(scene.camera_clearance);
    for (const SceneView::Enclosure& enclosure : scene.around_camera) {
      if (enclosure.inside.contains(start) && !volumes.holds(enclosure.volume) &&
          contains(*enclosure.solid, start, ray.time)) {
        volumes.toggle(enclosure.volume);
      }
    }
    return volumes;
  }

  SDL_KERNEL std::span<const Volume* const> all() const { return {entries_, count_}; }
  SDL_KERNEL const Volume* newest() const { return count_ > 0 ? entries_[count_ - 1] : nullptr; }
  SDL_KERNEL float ior() const { return count_ > 0 ? newest()->interior->ior : 1; }
  SDL_KERNEL float dispersion() const { return count_ > 0 ? newest()->interior->dispersion : 1; }

  SDL_KERNEL bool holds(const Volume* volume) const {
    for (const Volume* entry : all()) {
      if (entry == volume) return true;
    }
    return false;
  }

  SDL_KERNEL bool operator==(const Volumes& other) const {
    // With a comparison of its own, this makes no call to `memcmp`, which a GPU lacks.
    return std::equal(entries_, entries_ + count_, other.entries_, other.entries_ + other.count_,
                      std::equal_to<>());
  }

  /// Fog and media act only then.
  SDL_KERNEL bool all_hollow() const {
    for (const Volume* entry : all()) {
      if (!entry->hollow) return false;
    }
    return true;
  }

  /// Crossing a surface enters or leaves its volume, whichever way the normal points.
  SDL_KERNEL void toggle(const Volume* volume) {
    for (std::size_t i = 0; i < count_; ++i) {
      if (entries_[i] == volume) return remove(i);
    }
    if (count_ == capacity) make_room();
    entries_[count_++] = volume;
  }

  /// Whether one that changes what rays see has been forgotten.
  SDL_KERNEL bool overflowed() const { return overflowed_; }

 private:
  static constexpr std::size_t capacity = limits::volumes_at_a_point;

  /// Mostly it is open sheets, which are entered and never left, that pile up this high.
  SDL_KERNEL void make_room() {
    for (std::size_t i = 0; i < count_; ++i) {
      const Interior& interior = *entries_[i]->interior;
      if (interior.ior == 1 && interior.fade_distance == 0 && interior.media.empty()) return remove(i);
    }
    overflowed_ = true;
    remove(0);
  }

  SDL_KERNEL void remove(std::size_t index) {
    for (--count_; index < count_; ++index) entries_[index] = entries_[index + 1];
  }

  std::uint32_t count_ = 0;
  bool overflowed_ = false;
  const Volume* entries_[capacity];
};

}  // namespace sdl
