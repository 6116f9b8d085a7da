#pragma once

#include "render/media_list.h"

namespace sdl::classic {

struct PhotonMaps {
  bool has_media() const { return false; }
  Rgb light_in_media(const MediaList&, const Vec3&, const Vec3&) const { return Rgb(0); }
  template <class Visit>
  void for_each_on_surface(const Vec3&, const Vec3&, bool, Visit&&) const {}
};

}  // namespace sdl::classic
