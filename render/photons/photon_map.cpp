#include "render/photons/photon_map.h"

#include "core/memory/arena.h"
#include "render/shading/phase.h"

namespace sdl {
namespace {

constexpr std::size_t leaf_size = 12;
/// Where photons are sparse the search widens to this many radii.
constexpr float widest_search = 2;

void arrange(std::span<Photon> photons) {
  if (photons.size() <= leaf_size) return;
  Box3 box;
  for (const Photon& photon : photons) box.add(Vec3(photon.offset));
  const int axis = largest_axis(box.size());
  const std::size_t middle = photons.size() / 2;
  std::nth_element(photons.begin(), photons.begin() + static_cast<std::ptrdiff_t>(middle), photons.end(),
                   [&](const Photon& a, const Photon& b) {
                     return component(a.offset, axis) < component(b.offset, axis);
                   });
  photons[middle].axis = static_cast<std::uint8_t>(axis);
  arrange(photons.first(middle));
  arrange(photons.subspan(middle + 1));
}

/// `std::nth_element`, which a GPU cannot call.
SDL_KERNEL void select_nearest(Gathering::Entry* entries, int count, int nth) {
  for (int first = 0, last = count - 1; first < last;) {
    const float pivot = entries[nth].squared_distance;
    int low = first;
    int high = last;
    while (low <= high) {
      while (entries[low].squared_distance < pivot) ++low;
      while (pivot < entries[high].squared_distance) --high;
      if (low <= high) std::swap(entries[low++], entries[high--]);
    }
    if (high < nth) first = low;
    if (nth < low) last = high;
  }
}

/// Collects more than it needs and then cuts the list down, which is quicker than keeping a heap.
class NearestPhotons {
 public:
  SDL_KERNEL NearestPhotons(const Vec3f& point, int wanted, Gathering& found)
      : point_(point), wanted_(wanted), found_(found) {}

  SDL_KERNEL void run(std::span<const Photon> photons, float radius) {
    found_.count = 0;
    found_.squared_radius = radius * radius;
    descend(photons);
    trim();
  }

 private:
  SDL_KERNEL void descend(std::span<const Photon> photons) {
    while (photons.size() > leaf_size) {
      const std::size_t middle = photons.size() / 2;
      const Photon& root = photons[middle];
      const float side = component(point_, root.axis) - component(root.offset, root.axis);
      descend(side < 0 ? photons.first(middle) : photons.subspan(middle + 1));
      if (side * side >= found_.squared_radius) return;
      consider(root);
      photons = side < 0 ? photons.subspan(middle + 1) : photons.first(middle);
    }
    for (const Photon& photon : photons) consider(photon);
  }

  SDL_KERNEL void consider(const Photon& photon) {
    const Vec3f way = photon.offset - point_;
    const float squared = dot(way, way);
    found_.entries[found_.count] = {squared, &photon};
    found_.count += static_cast<int>(squared < found_.squared_radius);
    if (found_.count == 2 * wanted_) trim();
  }

  SDL_KERNEL void trim() {
    if (found_.count <= wanted_) return;
    Gathering::Entry* const entries = found_.entries;
    select_nearest(entries, found_.count, wanted_);
    found_.squared_radius = std::max(entries[wanted_].squared_distance, 1e-30F);
    found_.count = wanted_;
  }

  Vec3f point_;
  int wanted_;
  Gathering& found_;
};

/// The radius that holds a full gathering around most photons.
float typical_radius(std::span<const Photon> photons, int wanted, float limit) {
  std::vector<float> radii;
  for (std::size_t i = 0; i < photons.size(); i += photons.size() / 500 + 1) {
    Gathering gathering;
    NearestPhotons(photons[i].offset, wanted, gathering).run(photons, limit);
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
  Box3 box;
  for (const Photon& photon : photons) box.add(origin + Vec3(photon.offset));
  const int most = std::clamp(settings.gather_max, 1, Gathering::capacity / 2);
  if (radius <= 0)
    radius = radius_factor * typical_radius(photons, most, static_cast<float>(length(box.size())));
  return {origin,
          arena.adopt(std::move(photons)),
          box.padded(widest_search * radius),
          static_cast<float>(radius),
          std::clamp(settings.gather_min, 1, most),
          most};
}

SDL_KERNEL void PhotonMap::gather(const Vec3& point, bool rough, Gathering& gathering) const {
  if (!reached.contains(point)) return;
  constexpr int rough_count = 8;
  const Vec3f local(point - origin);
  NearestPhotons(local, rough ? rough_count : most, gathering).run(photons, radius);
  if (!rough && gathering.count < least)
    NearestPhotons(local, least, gathering).run(photons, widest_search * radius);
}

SDL_KERNEL Rgb PhotonMaps::light_in_media(const MediaList& list, const Vec3& point,
                                          const Vec3& ray_direction) const {
  Gathering gathering;
  media.gather(point, false, gathering);
  if (gathering.count == 0) return Rgb(0);
  Rgb sum(0);
  for (const auto& [squared_distance, photon] : gathering.all()) {
    sum += photon->power * mean_phase(list, dot(Vec3(photon->toward_light), ray_direction));
  }
  return sum / gathering.volume();
}

}  // namespace sdl
