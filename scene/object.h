#pragma once

#include <memory>
#include <vector>

#include "core/activity.h"
#include "core/math/transform.h"
#include "core/memory/link.h"
#include "geometry/shape.h"
#include "geometry/solids/motion.h"
#include "scene/light.h"

namespace sdl {

struct Interior;
struct Probe;
struct Solid;

struct ObjectFlags {
  bool no_shadow : 1 = false;
  bool no_image : 1 = false;
  bool no_reflection : 1 = false;
  bool no_radiosity : 1 = false;
  bool shadow_catcher : 1 = false;
  bool double_illuminate : 1 = false;
  bool uv_mapping : 1 = false;
  bool cutaway_textures : 1 = false;
  bool hollow : 1 = false;
  bool hollow_is_set : 1 = false;
  bool global_lights : 1 = false;  ///< Of a light group.

  bool operator==(const ObjectFlags&) const = default;
};

struct PhotonFlags {
  float spacing = 0;  ///< Positive for a target.
  Choice reflection = Choice::Unset;
  Choice refraction = Choice::Unset;
  Choice collect = Choice::Unset;
  Choice pass_through = Choice::Unset;

  bool operator==(const PhotonFlags&) const = default;
};

/// An object as a scene describes it. Copies are cheap and share their children; `place` in
/// scene/placement.h turns the tree into what is rendered.
struct Object {
  enum class Kind : std::uint8_t { Shape, Union, Merge, Intersection, Light, LightGroup };
  using List = std::vector<Object>;

  /// Something written among an object's transformations, which only the later ones move.
  template <class T>
  struct Attached {
    const T* item = nullptr;
    const Transform* earlier = nullptr;  ///< The object's transform at that moment; null for the identity.
  };

  struct Moved {
    Movement movement;
    Transform earlier;
  };

  /// What few objects have.
  struct Extras {
    List clips;  ///< In the object's own space, like `bounds`.
    List bounds;
    List projected_through;
    std::vector<Moved> movements;
    Attached<Texture> interior_texture;
    PhotonFlags photons;
  };

  Kind kind = Kind::Shape;
  bool inverted = false;
  bool moves = false;  ///< It or a descendant.
  ObjectFlags flags;
  std::uint32_t depth = 1;
  std::uint32_t shape_count = 1;
  std::uint32_t use = 0;  ///< For the preview: numbers the last place that named it as a declared object.
  SiteNumber site = 0;
  Shape shape;
  const Light* light = nullptr;
  Link<List> children;  ///< For a light, what it `looks_like`.
  Transform parent_from_object;
  Attached<Texture> texture;
  Attached<Interior> interior;
  Link<Extras> extras;
  /// For a tree that is traced or used as a pattern: filled in on first use, and dropped by any change.
  mutable std::shared_ptr<const Probe> probe;

  /// Whether a walk through its parts needs `nest`, in core/memory/stack.h.
  bool is_deep() const { return depth > 64; }
  /// Gives it extras of its own to change.
  Extras& edit_extras();
  /// Counts another object as part of this one, toward `depth`, `shape_count` and `moves`.
  void account_for(const Object& part);
  /// The transformations since something was attached.
  Transform since(const Transform* earlier) const;
};

/// A box around an object's surface, in its parent's space.
Box3 extent(const Object& object);
/// A box around its surface and its inside, or its outside.
Box3 solid_extent(const Object& object, bool inverted);

}  // namespace sdl
