#pragma once

#include <functional>
#include <vector>

#include "core/memory/arena.h"
#include "scene/sharing.h"
#include "scene/view.h"

namespace sdl {

/// What objects become when they are placed in the world.
struct Placed {
  struct Group {
    LightGroup* group;
    std::vector<Light> lights;
    int parent;  ///< An index, or -1.
    bool global_lights;
  };

  std::vector<BoxedSolid> solids;
  /// The whole objects whose inside is not simply within the box of their one shape.
  std::vector<SceneView::Enclosure> bodies;
  std::vector<Light> lights;
  std::vector<Group> light_groups;
  std::vector<PhotonTarget> photon_targets;
  /// If set, is told the shape, as written, that each visible solid is made from.
  std::function<void(const Solid&, const Shape&, const Transform& world_from_object, std::uint32_t trail)>
      on_shape;
  /// If set, gives the trail of an object that has a `use`, from that of the objects around it, which starts
  /// as 0.
  std::function<std::uint32_t(std::uint32_t use, std::uint32_t trail)> on_use;

  std::uint32_t object = 0;  ///< The number that solids are given now.
  Sharing sharing;
  /// Reused while neighbours look the same.
  const Appearance* last_appearance = nullptr;
  std::pair<const Volume*, const Volume*> last_volume_from_finish;  ///< What it was made from, and itself.
  /// For opaque objects without an interior, solid and hollow: no ray crosses them, so they need no identity.
  const Volume* plain_volumes[2] = {};
};

/// Flattens an object tree: applies its transformations, hands textures and flags down, pushes `inverse` to
/// the shapes and dissolves the unions that no inside test needs.
void place(Arena& arena, const Object& object, const Texture* default_texture, Interval shutter,
           Placed& into);

/// The whole objects that may hold a point of `origins`.
std::vector<SceneView::Enclosure> enclosures_reaching(const Box3& origins, const Placed& placed);

/// An object on its own, for rays and points to be tested against.
struct Probe {
  Arena arena;
  const Solid* whole;
  Aggregate surfaces;
};

const std::shared_ptr<const Probe>& probe_of(const Object& object);

}  // namespace sdl
