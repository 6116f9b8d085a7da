#include "render/photons/photon_map.h"

#include <oneapi/tbb/parallel_invoke.h>

#include <cstring>
#include "core/memory/arena.h"
#include "geometry/bvh/traverse.h"
#include "render/shading/phase.h"

namespace sdl {
namespace {

/// Where photons are sparse the search widens to this many radii.
constexpr float widest_search = 2;

Box3 box_of(std::span<const Photon> photons, std::size_t stride = 1) {
  Box3 box;
  for (std::size_t i = 0; i < photons.size(); i += stride) box.add(Vec3(photons[i].offset));
  return box;
}

/// Halves the photons across their longest side until they form clusters.
void arrange(std::span<Photon> photons) {
  constexpr std::size_t cluster = PhotonMap::cluster_size;
  if (photons.size() <= cluster) return;
  const int axis = largest_axis(box_of(photons, photons.size() / 256 + 1).size());
  const std::size_t middle = (photons.size() / 2 + cluster - 1) / cluster * cluster;
  std::nth_element(photons.begin(), photons.begin() + static_cast<std::ptrdiff_t>(middle), photons.end(),
                   [axis](const Photon& a, const Photon& b) {
                     return component(a.offset, axis) < component(b.offset, axis);
                   });
  const auto first_half = [&] { arrange(photons.first(middle)); };
  const auto second_half = [&] { arrange(photons.subspan(middle)); };
  if (photons.size() > 8192) return tbb::parallel_invoke(first_half, second_half);
  first_half();
  second_half();
}

/// Collects all the photons within a guessed radius, and then cuts the list down, which is quicker than
/// keeping a heap. The guess changes only the time that it takes.
class NearestPhotons {
 public:
  SDL_KERNEL NearestPhotons(const PhotonMap& map, const Vec3f& point, int wanted, Gathering& found)
      : map_(map), point_(point), wanted_(wanted), found_(found) {}

  SDL_KERNEL void run(float radius) {
    const float widest = radius * radius;
    float guess = found_.squared_radius > 0 ? 1.3F * found_.squared_radius : widest / 16;
    for (;;) {
      found_.count = 0;
      found_.squared_radius = guess = guess > 1e-30F && guess < widest ? guess : widest;
      collect();
      if (found_.count > wanted_) trim();
      if (found_.squared_radius < guess || guess == widest) return;
      guess *= 1.5F * static_cast<float>(wanted_ + 4) / static_cast<float>(found_.count + 4);
    }
  }

 private:
  static constexpr int cluster_size = PhotonMap::cluster_size;

  SDL_KERNEL void collect() {
    const Vec3f local(Vec3(point_) - map_.tree.bounds.centre());
    const auto within_reach = [&](const BvhNode& node) {
      const float reach = std::sqrt(found_.squared_radius);
      return children_meeting(node, local - reach, local + reach);
    };
    any_leaf_where(map_.tree, within_reach, [&](std::uint32_t item, std::uint32_t) {
      if (found_.count + cluster_size > Gathering::capacity) trim();
      const std::uint32_t number = map_.order[item];
      const auto& offsets = map_.clusters[number].offsets;
      const Vec3f point = point_;
      float* const distances = distances_ + found_.count;
      std::uint32_t* const indices = found_.indices + found_.count;
#pragma omp simd
      for (int i = 0; i < cluster_size; ++i) {
        distances[i] = square(offsets[0][i] - point.x) + square(offsets[1][i] - point.y) +
                       square(offsets[2][i] - point.z);
        indices[i] = number * cluster_size + i;
      }
      found_.count += keep_below(found_.squared_radius, distances, indices, cluster_size);
      return false;
    });
  }

  SDL_KERNEL int count_below(float limit) const {
    const int count = found_.count;
    int below = 0;
#pragma omp simd reduction(+ : below)
    for (int i = 0; i < (count + 15) / 16 * 16; ++i)
      below += static_cast<int>((i < count) & (distances_[i] < limit));
    return below;
  }

  /// Shrinks the radius to the distance of the first photon that is not wanted.
  SDL_KERNEL void trim() {
    // At most the wanted number lie below `low`, and more below `high`.
    float low = 0;
    float high = found_.squared_radius;
    int below_low = 0;
    int below_high = found_.count;
    for (int turn = 0; below_low < wanted_; ++turn) {
      const float share = turn > 3 && turn % 2 == 0 ? 0.5F
                                                    : (static_cast<float>(wanted_ - below_low) + 0.5F) /
                                                          static_cast<float>(below_high - below_low);
      float middle = low + share * (high - low);
      if (!(middle > low && middle < high)) middle = low + 0.5F * (high - low);
      if (!(middle > low && middle < high)) break;
      const int below = count_below(middle);
      (below > wanted_ ? high : low) = middle;
      (below > wanted_ ? below_high : below_low) = below;
    }
    // The bits of floats that are not negative sort as they do.
    auto nearest_dropped = std::bit_cast<std::int32_t>(high);
    const int count = found_.count;
#pragma omp simd reduction(min : nearest_dropped)
    for (int i = 0; i < (count + 15) / 16 * 16; ++i) {
      const auto bits = std::bit_cast<std::int32_t>(distances_[i]);
      const std::int32_t dropped = ((i < count) & (distances_[i] >= low)) ? bits : INT32_MAX;
      nearest_dropped = dropped < nearest_dropped ? dropped : nearest_dropped;
    }
    high = std::bit_cast<float>(nearest_dropped);
    found_.count = keep_below(low, distances_, found_.indices, count);
    found_.squared_radius = high > 1e-30F ? high : 1e-30F;
  }

  const PhotonMap& map_;
  const Vec3f point_;
  const int wanted_;
  Gathering& found_;
  float distances_[Gathering::capacity];  ///< Squared.
};

/// In the list's own memory, since it may take most of the machine's.
std::span<const PhotonMap::Cluster> as_clusters(Arena& arena, std::vector<Photon> photons) {
  using Cluster = PhotonMap::Cluster;
  constexpr std::size_t size = PhotonMap::cluster_size;
  static_assert(sizeof(Cluster) == size * sizeof(Photon) && alignof(Cluster) == alignof(Photon));
  photons.resize((photons.size() + size - 1) / size * size, {Vec3f(std::numeric_limits<float>::infinity())});
  for (std::size_t first = 0; first < photons.size(); first += size) {
    Cluster cluster;
    for (std::size_t i = 0; i < size; ++i) {
      for (int axis = 0; axis < 3; ++axis) cluster.offsets[axis][i] = photons[first + i].offset[axis];
      for (int half = 0; half < 2; ++half) cluster.bits[half][i] = photons[first + i].bits[half];
    }
    std::memcpy(static_cast<void*>(&photons[first]), &cluster, sizeof cluster);
  }
  const std::span<const Photon> kept = arena.adopt(std::move(photons));
  return {std::launder(reinterpret_cast<const Cluster*>(kept.data())), kept.size() / size};
}

/// The radius that holds a full gathering around most photons.
float typical_radius(const PhotonMap& map, std::size_t count) {
  std::vector<float> radii;
  Gathering gathering;
  for (std::size_t i = 0; i < count; i += count / 500 + 1) {
    NearestPhotons(map, map.photon(i).offset, map.most, gathering)
        .run(static_cast<float>(length(map.tree.bounds.size())));
    radii.push_back(std::sqrt(gathering.squared_radius));
  }
  const auto typical = radii.begin() + static_cast<std::ptrdiff_t>(radii.size() * 2 / 3);
  std::nth_element(radii.begin(), typical, radii.end());
  return *typical;
}

}  // namespace

PhotonMap PhotonMap::build(Arena& arena, const Vec3& origin, std::vector<Photon> photons,
                           const PhotonSettings& settings, double radius, double radius_factor) {
  if (photons.empty()) return {};
  arrange(photons);
  const std::size_t count = photons.size();
  BuiltBvh built = build_bvh(arena, (count + cluster_size - 1) / cluster_size, [&](std::size_t i) {
    const auto rest = std::span(photons).subspan(i * cluster_size);
    return box_of(rest.first(std::min(rest.size(), cluster_size)));
  });
  PhotonMap map{origin, as_clusters(arena, std::move(photons)), built.tree,
                arena.adopt(std::move(built.order))};
  map.most = std::clamp(settings.gather_max, 1, Gathering::most_wanted);
  map.least = std::clamp(settings.gather_min, 1, map.most);
  map.radius = static_cast<float>(radius > 0 ? radius : radius_factor * typical_radius(map, count));
  map.reached =
      Box3{origin + map.tree.bounds.min, origin + map.tree.bounds.max}.padded(widest_search * map.radius);
  return map;
}

SDL_KERNEL void PhotonMap::gather(const Vec3& point, bool rough, Gathering& gathering) const {
  gathering.count = 0;
  if (!reached.contains(point)) return;
  constexpr int rough_count = 8;
  const Vec3f local(point - origin);
  NearestPhotons(*this, local, rough ? rough_count : most, gathering).run(radius);
  if (!rough && gathering.count < least)
    NearestPhotons(*this, local, least, gathering).run(widest_search * radius);
}

SDL_KERNEL Rgb PhotonMaps::light_in_media(const MediaList& list, const Vec3& point,
                                          const Vec3& ray_direction) const {
  Gathering gathering;
  media.gather(point, false, gathering);
  if (gathering.count == 0) return Rgb(0);
  Rgb sum(0);
  for (const std::uint32_t index : gathering.all()) {
    const Photon photon = media.photon(index);
    sum += photon.power() * mean_phase(list, dot(Vec3(photon.toward_light()), ray_direction));
  }
  return sum / gathering.volume();
}

}  // namespace sdl
