#pragma once

#include "geometry/casting/ray_packet.h"
#include "geometry/shapes/assembly.h"
#include "geometry/shapes/painting.h"
#include "geometry/solids/motion.h"
#include "material/pattern.h"
#include "render/shading/context.h"

namespace sdl {

/// Whether many hits on a solid can be shaded side by side. If not, what shows depends on more than the
/// point.
SDL_KERNEL inline bool is_shaded_in_lanes(const Solid& solid) {
  const Appearance& look = *solid.appearance;
  const auto is_shallow = [](const Texture* texture) {
    return texture == nullptr || texture->traits.depth <= deepest_packet_pattern;
  };
  return solid.motion == nullptr && !look.shape_has_textures && look.cutaway == nullptr &&
         is_shallow(look.outside.texture) && is_shallow(look.inside.texture);
}

/// Whether its hits can be shaded beside those on other such solids with the same appearance.
SDL_KERNEL inline bool is_shaded_with_others(const Solid& solid) {
  return solid.convex && is_shaded_in_lanes(solid);
}

/// The one layer of a look that has the same colour everywhere, as most glass and lamps do. Otherwise null.
SDL_KERNEL inline const Layer* only_plain_layer(const Appearance& look) {
  const Texture* const texture = look.outside.texture;
  if (look.shape_has_textures || look.cutaway != nullptr || look.inside.texture != nullptr ||
      texture->pattern != nullptr || texture->layers.size() != 1)
    return nullptr;
  const Layer& layer = texture->layers.front();
  return layer.pigment.pattern == nullptr && layer.finish->principled == nullptr ? &layer : nullptr;
}

/// Hits on one solid, or on several that pass `is_shaded_with_others`, in detail.
template <int N>
class Surfaces {
 public:
  /// Of some lanes of other packets.
  template <int M>
  SDL_KERNEL Surfaces(const Packet<Hit, M>& all_hits, const Packet<Vec3, M>& all_points,
                      const Packet<Vec3, M>& all_directions, const Packet<double, M>& all_times,
                      const Lanes<N>& lanes)
      : count(lanes.count()), solid(*all_hits.solids[lanes[0]]), look(*solid.appearance) {
    lanes.gather(all_hits, hits);
    lanes.gather(all_points, points);
    lanes.gather(all_directions, directions);
    lanes.gather(all_times, times);
    find_details();
  }

  SDL_KERNEL Surfaces(const Ray& ray, const Hit& hit)
      : Surfaces(packet_of(hit), packet_of(ray.at(hit.t)), packet_of(ray.direction), packet_of(ray.time),
                 Lanes<N>::only(0)) {}

  /// Unit, and facing the rays.
  SDL_KERNEL const Packet<Vec3, N>& normals() const {
    return N == 1 || is_smoothed_ ? smooth_normals_ : face_normals;
  }

  SDL_KERNEL Departure departure(int lane, const Volumes& volumes) const {
    return {&volumes, hits.solids[lane], clearances[lane], solid.convex ? outward[lane] : Vec3(0)};
  }

  /// Null if there are several.
  SDL_KERNEL const Solid* only_solid() const { return N > 1 && is_mixed_ ? nullptr : &solid; }

  SDL_KERNEL void find_left_behind(const Packet<Vec3, N>& ways, Packet<const Solid*, N>& solids) const {
    if (!solid.convex) return fill(solids, count, nullptr);
    compute(solids, count,
            [&](int lane) { return left_behind(hits.solids[lane], outward[lane], ways[lane]); });
  }

  /// Calls `visit(layers, at, space, weights)` for each stack of texture layers that shows in any lane.
  template <class Visit>
  SDL_KERNEL void for_each_stack(Visit visit) const {
    const Doing<Activity::Texturing> doing(look.outside.texture != nullptr ? look.outside.texture->site : 0);
    if constexpr (N == 1) {
      if (solid.motion != nullptr) return visit_moving(visit);
    }
    visit_sides({points, nullptr, look.uv_mapping}, Lanes<N>::first(count), visit);
  }

  const LaneCount<N> count;
  const Solid& solid;  ///< Of the first hit.
  const Appearance& look;
  Packet<Hit, N> hits;
  Packet<Vec3, N> points;
  Packet<Vec3, N> directions;
  Packet<double, N> times;
  Packet<Vec3, N> face_normals;  ///< Like `normals`, but never interpolated.
  Packet<Vec3, N> outward;       ///< Of the shape, before `inverse`. Set if it is convex.
  Packet<double, N> clearances;
  mutable bool blends_too_many = false;  ///< Once `for_each_stack` has had to leave textures out.

 private:
  /// The points, in the space that some textures were placed in.
  struct Place {
    const Packet<Vec3, N>& points;
    const TextureSpace* space;
    bool uv_mapping;
  };

  SDL_LARGE_KERNEL void find_details();

  /// Textures stay on a moving object, so they are looked up in its rest pose.
  template <class Visit>
  SDL_KERNEL [[gnu::noinline]] void visit_moving(Visit& visit) const {
    const Transform rest_from_world = solid.motion->at(times[0]).inverse();
    const TextureSpace space{&rest_from_world, nullptr};
    visit_sides({packet_of(rest_from_world.point(points[0])), &space, look.uv_mapping}, Lanes<1>::only(0),
                visit);
  }

  template <class Visit>
  SDL_KERNEL void visit_sides(const Place& place, Lanes<N>&& lanes, Visit& visit) const {
    if (look.inside.texture != nullptr) {
      const auto behind = Lanes<N>::where(count, [&](int lane) { return sides_[lane] < 0; });
      if (!behind.empty()) visit_placed(look.inside, place, behind, 1, visit);
      lanes = Lanes<N>::where(count, [&](int lane) { return sides_[lane] > 0; });
      if (lanes.empty()) return;
    }
    if constexpr (N == 1) {
      if (look.shape_has_textures ? visit_shape_textures(place, visit)
                                  : look.cutaway != nullptr && visit_cutaway(place, visit))
        return;
    }
    visit_placed(look.outside, place, lanes, 1, visit);
  }

  template <class Visit>
  SDL_LARGE_KERNEL void visit_placed(const PlacedTexture& placed, const Place& place, const Lanes<N>& lanes,
                                     float weight, Visit& visit) const {
    const Transform* const transform = place.uv_mapping ? nullptr : placed.texture_from_world;
    Packet<Vec3, N> moved;
    if (place.uv_mapping) {
      compute(moved, count, [&uv = uv_](int lane) { return Vec3(uv[lane], 0); });
    } else if (transform != nullptr) {
      transform_points(*transform, place.points, count, moved);
    }
    Packet<float, N> weights;
    fill(weights, count, lanes.count() == count ? weight : 0);
    for (int i = 0; lanes.count() < count && i < lanes.count(); ++i) weights.set(lanes[i], weight);
    const Lanes<N> all = Lanes<N>::first(count);
    const SurfacePacket<N> surfaces{count, &points, &normals(), &directions, look.needs_uv ? &uv_ : nullptr};
    const TextureSpace space{transform, place.space};
    const PointPacket<N> everywhere{place.uv_mapping || transform != nullptr ? moved : place.points, all,
                                    surfaces};
    everywhere.with_only(lanes, [&](const PointPacket<N>& at) {
      sdl::for_each_stack(*placed.texture, at, transform != nullptr ? &space : place.space, weights, visit);
    });
  }

  /// A mesh's faces and a blob's components may have textures of their own, in the shape's space. So may the
  /// members of an assembly, and their faces.
  template <class Visit>
  SDL_KERNEL [[gnu::noinline]] bool visit_shape_textures(const Place& outer, Visit& visit) const {
    const Hit hit = hits[0];
    const auto* const assembly = solid.shape.as<Assembly>();
    const Hit on_shape = assembly != nullptr ? assembly->on_member(hit) : hit;
    const Appearance& own_look = *on_shape.solid->appearance;
    const bool changes_space = assembly != nullptr && solid.object_from_world != nullptr;
    const TextureSpace assembly_space{solid.object_from_world, outer.space};
    const Packet<Vec3, 1> point =
        changes_space ? packet_of(ShapePoint::of(hit, outer.points[0]).point) : outer.points;
    const Place place{point, changes_space ? &assembly_space : outer.space, own_look.uv_mapping};
    const bool inherits = own_look.outside.texture == nullptr;
    const PlacedTexture& fallback = inherits ? look.outside : own_look.outside;
    const Place& fallback_place = inherits ? outer : place;

    if (const Painting* const painting = painting_of(on_shape.solid->shape)) {
      visit_painted(painting->at(on_shape), fallback, fallback_place, visit);
      return true;
    }

    TextureMix mix;
    ShapePoint::of(on_shape, point[0]).add_textures(mix);
    blends_too_many = mix.overflowed;
    float total = 0;
    for (int i = 0; i < mix.count; ++i) total += mix.weights[i];
    if (!(total > 0)) {
      if (assembly == nullptr) return false;
      mix.count = 0;
      mix.add(nullptr, total = 1);
    }
    for (int i = 0; i < mix.count; ++i) {
      const Texture* const texture = mix.textures[i];
      visit_placed(texture != nullptr ? PlacedTexture{texture, on_shape.solid->object_from_world} : fallback,
                   texture != nullptr ? place : fallback_place, Lanes<1>::only(0), mix.weights[i] / total,
                   visit);
    }
    return true;
  }

  /// A model file's paint changes the top layer of the object's texture.
  template <class Visit>
  SDL_KERNEL void visit_painted(const PaintPoint& point, PlacedTexture placed, const Place& place,
                                Visit& visit) const {
    Layer layer;
    const Texture painted{.layers = {&layer, 1}};
    if (point.paint != nullptr) {
      layer = point.paint->painted(placed.texture->layers, point, point_finish_);
      placed.texture = &painted;
    }
    visit_placed(placed, place, Lanes<1>::only(0), 1, visit);
  }

  template <class Visit>
  SDL_KERNEL [[gnu::noinline]] bool visit_cutaway(const Place& place, Visit& visit) const {
    const auto is_cut = [&](const Solid* other) { return contains(*other, points[0], times[0]); };
    int cut = 0;
    for (const Solid* other : look.cutaway->solids) cut += static_cast<int>(is_cut(other));
    for (const Solid* other : look.cutaway->solids) {
      if (is_cut(other))
        visit_placed(other->appearance->outside, place, Lanes<1>::only(0), 1.0F / cut, visit);
    }
    return cut > 0;
  }

  Packet<Vec3, N> smooth_normals_;
  Packet<double, N> sides_;  ///< -1 where the ray comes from behind, or else 1.
  Packet<Vec2, N> uv_;       ///< Set if the look needs it.
  bool is_smoothed_;
  bool is_mixed_;
  mutable PointFinish point_finish_;
};

/// One hit.
using SurfacePoint = Surfaces<1>;

}  // namespace sdl
