#include "render/photons/photon_map.h"

#include <oneapi/tbb/parallel_invoke.h>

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
      const std::uint32_t first = map_.clusters[item] * cluster_size;
      const auto last =
          static_cast<std::uint32_t>(std::min<std::size_t>(first + cluster_size, map_.photons.size()));
      const Photon* const photons = map_.photons.data();
      const Vec3f point = point_;
      const float limit = found_.squared_radius;
      int count = found_.count;
      for (std::uint32_t index = first; index < last; ++index) {
        const Vec3f way = photons[index].offset - point;
        const float squared = dot(way, way);
        distances_[count] = squared;
        found_.indices[count] = index;
        count += static_cast<int>(squared < limit);
      }
      found_.count = count;
      return false;
    });
  }

  SDL_KERNEL int count_below(float limit) const {
    int below = 0;
#pragma omp simd reduction(+ : below)
    for (int i = 0; i < found_.count; ++i) below += static_cast<int>(distances_[i] < limit);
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
    int kept = 0;
    for (int i = 0; i < found_.count; ++i) {
      const float distance = distances_[i];
      distances_[kept] = distance;
      found_.indices[kept] = found_.indices[i];
      kept += static_cast<int>(distance < low);
      const float dropped = distance < low ? high : distance;
      high = dropped < high ? dropped : high;
    }
    found_.count = kept;
    found_.squared_radius = high > 1e-30F ? high : 1e-30F;
  }

  const PhotonMap& map_;
  const Vec3f point_;
  const int wanted_;
  Gathering& found_;
  float distances_[Gathering::capacity];  ///< Squared.
};

/// The radius that holds a full gathering around most photons.
float typical_radius(const PhotonMap& map) {
  std::vector<float> radii;
  Gathering gathering;
  for (std::size_t i = 0; i < map.photons.size(); i += map.photons.size() / 500 + 1) {
    NearestPhotons(map, map.photons[i].offset, map.most, gathering)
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
  PhotonMap map{origin, arena.adopt(std::move(photons))};
  BuiltBvh built =
      build_bvh(arena, (map.photons.size() + cluster_size - 1) / cluster_size, [&](std::size_t i) {
        const std::span<const Photon> rest = map.photons.subspan(i * cluster_size);
        return box_of(rest.first(std::min(rest.size(), cluster_size)));
      });
  map.tree = built.tree;
  map.clusters = arena.adopt(std::move(built.order));
  map.most = std::clamp(settings.gather_max, 1, Gathering::most_wanted);
  map.least = std::clamp(settings.gather_min, 1, map.most);
  map.radius = static_cast<float>(radius > 0 ? radius : radius_factor * typical_radius(map));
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
    const Photon& photon = media.photons[index];
    sum += photon.power() * mean_phase(list, dot(Vec3(photon.toward_light()), ray_direction));
  }
  return sum / gathering.volume();
}

}  // namespace sdl
