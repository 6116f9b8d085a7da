#pragma once

#include <string>

#include "render/photons/photon_map.h"

namespace sdl {

/// Photons where they landed, before they are made into maps.
struct Harvest {
  Vec3 origin{0};
  std::vector<Photon> surfaces;
  std::vector<Photon> media;

  /// As a file holds them.
  std::string packed() const;
  /// False, with nothing changed, if the bytes make no sense.
  bool unpack(std::string_view bytes);
};

}  // namespace sdl
