#include "render/photons/harvest.h"

#include "render/preparation.h"

namespace sdl {

std::string Harvest::packed() const {
  std::string bytes;
  append_bytes(bytes, origin);
  append_bytes(bytes, std::uint64_t{surfaces.size()});
  for (const std::vector<Photon>* list : {&surfaces, &media}) {
    for (const Photon& photon : *list)
      append_bytes(bytes, std::array{photon.offset, photon.toward_light, photon.power});
  }
  return bytes;
}

bool Harvest::unpack(std::string_view bytes) {
  Harvest found;
  std::uint64_t on_surfaces = 0;
  std::array<Vec3f, 3> parts{};
  if (bytes.size() % sizeof parts != sizeof origin + sizeof on_surfaces) return false;
  take_bytes(bytes, found.origin);
  take_bytes(bytes, on_surfaces);
  if (on_surfaces > bytes.size() / sizeof parts || !is_finite(found.origin)) return false;
  found.surfaces.reserve(on_surfaces);
  while (!bytes.empty()) {
    take_bytes(bytes, parts);
    if (!is_finite(parts[0] + parts[1] + parts[2])) return false;
    (found.surfaces.size() < on_surfaces ? found.surfaces : found.media)
        .push_back({parts[0], parts[1], parts[2]});
  }
  *this = std::move(found);
  return true;
}

}  // namespace sdl
