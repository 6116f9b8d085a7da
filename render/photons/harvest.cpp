#include "render/photons/harvest.h"

#include "render/preparation.h"

namespace sdl {

static_assert(sizeof(Photon) == 20, "files hold photons as they lie in memory, and have a format version");

std::string Harvest::packed() const {
  std::string bytes;
  append_bytes(bytes, origin);
  append_bytes(bytes, std::uint64_t{surfaces.size()});
  for (const std::vector<Photon>* list : {&surfaces, &media}) {
    for (const Photon& photon : *list) append_bytes(bytes, photon);
  }
  return bytes;
}

bool Harvest::unpack(std::string_view bytes) {
  Harvest found;
  std::uint64_t on_surfaces = 0;
  Photon photon{};
  constexpr std::size_t header = sizeof origin + sizeof on_surfaces;
  if (bytes.size() < header || (bytes.size() - header) % sizeof photon != 0) return false;
  take_bytes(bytes, found.origin);
  take_bytes(bytes, on_surfaces);
  if (on_surfaces > bytes.size() / sizeof photon || !is_finite(found.origin)) return false;
  found.surfaces.reserve(on_surfaces);
  while (!bytes.empty()) {
    take_bytes(bytes, photon);
    if (!photon.is_finite()) return false;
    (found.surfaces.size() < on_surfaces ? found.surfaces : found.media).push_back(photon);
  }
  *this = std::move(found);
  return true;
}

}  // namespace sdl
