#include "render/shading/media_list.h"

namespace sdl {

template <int N>
SDL_KERNEL [[gnu::flatten]] void MediaList::Entry::find_densities(const Packet<Vec3, N>& points,
                                                                  Count<N> count,
                                                                  Packet<Rgb, N>& densities) const {
  fill(densities, count, Rgb(1));
  if (media->densities.empty()) return;
  Packet<Vec3, N> moved;
  if (media_from_world != nullptr) transform_points(*media_from_world, points, count, moved);
  // There is no surface, so patterns that ask for one get the default.
  Packet<Vec3, N> normals;
  Packet<Vec3, N> directions;
  fill(normals, count, SurfaceInfo{}.normal);
  fill(directions, count, SurfaceInfo{}.ray_direction);
  const auto all = Lanes<N>::first(count);
  const SurfacePacket<N> nowhere{count, &points, &normals, &directions};
  const PointPacket<N> everywhere{media_from_world != nullptr ? moved : points, all, nowhere};
  for (const Pigment& factor : media->densities) {
    const auto filled =
        Lanes<N>::where(count, [&](int lane) { return sum_of_magnitudes(densities[lane]) != 0; });
    if (filled.empty()) return;
    Packet<Color, N> colors;
    everywhere.with_only(filled, [&](const PointPacket<N>& at) { find_colors(factor, at, colors); });
    filled.spread_out(count, colors, [](int) { return Color{}; });
    compute(densities, count, [&](int lane) { return densities[lane] * colors.rgb[lane]; });
  }
}

template <int N>
SDL_KERNEL [[gnu::flatten]] void MediaList::find(const Packet<Vec3, N>& points, Count<N> count,
                                                 Packet<MediaPoint, N>& sums) const {
  fill(sums, count, {});
  for (const Entry& entry : entries()) {
    const Media& media = *entry.media;
    Packet<Rgb, N> densities;
    entry.find_densities(points, count, densities);
    const auto add = [&](Packet<Rgb, N>& sum, const Rgb& full) {
      compute(sum, count, [&, r = full.r, g = full.g, b = full.b](int lane) {
        return sum[lane] + densities[lane] * Rgb(r, g, b);
      });
    };
    add(sums.extinction, media.absorption + media.extinction * media.scattering);
    add(sums.emission, media.emission);
    add(sums.scattering, media.scattering);
  }
}

template void MediaList::Entry::find_densities<1>(const Packet<Vec3, 1>&, Count<1>, Packet<Rgb, 1>&) const;
template void MediaList::find<1>(const Packet<Vec3, 1>&, Count<1>, Packet<MediaPoint, 1>&) const;
template void MediaList::find<packet_size>(const Packet<Vec3>&, Count<packet_size>,
                                           Packet<MediaPoint>&) const;

}  // namespace sdl
