#include "render/shading/limit_log.h"

#include <fmt/format.h>

namespace sdl {

std::vector<std::string> LimitLog::warnings() const {
  std::vector<std::string> all;
  const auto tell = [&](Limit limit, const char* name, std::size_t most, const char* what,
                        const char* outcome) {
    if ((reached_ >> static_cast<unsigned>(limit) & 1) != 0)
      all.push_back(fmt::format("more than {} {} (the limit '{}'); {}", most, what, name, outcome));
  };
  tell(Limit::Volumes, "volumes_at_a_point", limits::volumes_at_a_point,
       "objects with an interior lie around one point", "the outermost are left out there");
  tell(Limit::Media, "media_at_a_point", limits::media_at_a_point, "media overlap",
       "the rest are left out there");
  tell(Limit::Layers, "visible_layers", limits::visible_layers, "layers of a texture show at one point",
       "the lower ones are left out there");
  tell(Limit::BlendedTextures, "blended_textures", limits::blended_textures,
       "textures of a blob meet at one point", "the faintest are left out there");
  tell(Limit::Photons, "photons", limits::photons, "photons are asked for", "they are spread more thinly");
  tell(Limit::WaitingRays, "waiting_rays", limits::waiting_rays,
       "rays wait to be traced for one block of pixels", "the rest are left out");
  return all;
}

}  // namespace sdl
