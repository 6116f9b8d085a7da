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

/// The media at points along a ray, which are looked up a packet at a time.
template <class DistanceOf>
class MediaAlongRay {
 public:
  /// `distance_of(index)` is called once for each of `count` points, in order. `in_lanes` allows packets.
  SDL_KERNEL MediaAlongRay(const MediaList& media, const Ray& ray, std::int64_t count, bool in_lanes,
                           DistanceOf distance_of)
      : media_(media), ray_(ray), count_(count), in_lanes_(in_lanes), distance_of_(distance_of) {}

  struct Stop {
    double distance;
    MediaPoint media;
  };

  SDL_KERNEL [[gnu::always_inline]] Stop next() {
    if (lane_ == lanes_) look_ahead();
    const int lane = lane_++;
    return {distances_[lane], is_found_ ? found_[lane] : media_.at(ray_.at(distances_[lane]))};
  }

 private:
  SDL_KERNEL void look_ahead() {
    lane_ = 0;
    lanes_ = static_cast<int>(std::min<std::int64_t>(packet_size, count_ - taken_));
    for (int lane = 0; lane < lanes_; ++lane) distances_.set(lane, distance_of_(taken_++));
    // Points along a ray seldom share a cell of noise, so a few gain nothing.
    is_found_ = !on_device && in_lanes_ && lanes_ >= 4 * fewest_lanes;
    if (!is_found_) return;
    Packet<Vec3, widest_packet> points;
    compute(points, lanes_, [&, ray = ray_](int lane) { return ray.at(distances_[lane]); });
    media_.find(points, lanes_, found_);
  }

  const MediaList& media_;
  const Ray& ray_;
  const std::int64_t count_;
  const bool in_lanes_;
  DistanceOf distance_of_;
  std::int64_t taken_ = 0;
  int lane_ = 0;
  int lanes_ = 0;
  bool is_found_ = false;
  Packet<double> distances_;
  Packet<MediaPoint, widest_packet> found_;
};

}  // namespace sdl
