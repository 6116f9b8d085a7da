#include "render/path/lights/caustics.h"

#include "render/photons/photon_map.h"

namespace sdl::path {

SDL_KERNEL bool collects_photons(const World& world, const Vertex& vertex) {
  if (world.photons == nullptr) return false;
  return vertex.media != nullptr ? vertex.media->collects_photons && world.photons->has_media()
                                 : vertex.shading->surface.look.photons.collect != Choice::Off;
}

SDL_KERNEL Rgb from_photons(const World& world, const Vertex& vertex) {
  const bool in_media = vertex.media != nullptr;
  Gathering gathering;
  const PhotonMap& map = in_media ? world.photons->media : world.photons->surfaces;
  map.gather(vertex.receiver.point, vertex.lights_matt_surface, gathering);
  if (gathering.count == 0) return Rgb(0);
  const Vec3f normal = in_media ? Vec3(0) : vertex.shading->surface.normals()[0];
  Rgb sum(0);
  for (const std::uint32_t index : gathering.all()) {
    const Vec3f toward = map.photon(index).toward_light();
    sum += map.photon(index).power() * vertex.respond(toward).value *
           (in_media ? 1 : per_cosine(toward, normal));
  }
  // A white matt surface shows a light's own colour, so the irradiance is π times that.
  return sum * (static_cast<float>(pi) / (in_media ? gathering.volume() : gathering.area()));
}

}  // namespace sdl::path
