#include "geometry/shapes/blob.h"
#include "geometry/shapes/isosurface.h"
#include "geometry/solids/solid.h"

namespace sdl {

SDL_KERNEL double potential_at(const Solid& solid, const Vec3& point) {
  const Vec3 own = solid.object_from_world->point(point);
  if (const auto* const blob = solid.shape.as<Blob>()) return blob->field(own);
  const Isosurface& surface = *solid.shape.as<Isosurface>();
  return (surface.is_negated ? -1 : 1) * evaluate(*surface.function, own);
}

}  // namespace sdl
