#pragma once

#include <atomic>

#include "render/path/lights/light_tree.h"
#include "render/path/lights/targets.h"
#include "render/shading/context.h"

namespace sdl::path {

/// An emitting solid, or a piece of it: a mesh's face, or what lies in one cell of a grid.
struct Emitter {
  const Solid* solid;
  Target target;  ///< In the shape's space. It holds the piece, and need not be filled by it.
  std::uint32_t piece = 0;
  int tries = 1;  ///< More where most rays at the target miss the piece.

  SDL_LARGE_KERNEL Vec3 aim(const Vec3& from, double time, const Vec2& numbers) const;
  /// Of `aim`, per solid angle, for a ray that meets the piece.
  SDL_LARGE_KERNEL double density(const Ray& ray) const;
  /// The ray's first hit on the solid, or on this face of it, past `from`.
  SDL_LARGE_KERNEL Hit next_hit(const Ray& ray, double from, const Solid* origin = nullptr) const;
};

/// Cuts a crate into cells.
struct Grid {
  Crate crate;
  glm::ivec3 counts;

  SDL_KERNEL std::uint32_t cell_at(const Vec3& point) const;
  Crate cell(std::uint32_t index) const;
};

/// The scene's emitting shapes, as lights. What is left out, such as a plane, is still found by bounce rays.
class Emitters {
 public:
  struct Choice {
    const Emitter* emitter;
    double chance;
  };

  Emitters() = default;
  Emitters(Arena& arena, const RenderSetup& setup);

  SDL_KERNEL std::size_t solid_count() const { return sources_.size(); }
  SDL_KERNEL bool empty() const { return emitters_.empty(); }
  SDL_KERNEL std::optional<Choice> choose(const ReferencePoint& receiver, double& number) const;
  /// The same for each lane, with a null emitter for nothing.
  void choose(const Packet<Vec3>& points, const Packet<Vec3>& facings, int count, Packet<double>& numbers,
              Choice* choices) const;
  /// The emitter that a hit belongs to, if any.
  SDL_KERNEL const Emitter* find(const Ray& ray, const Hit& hit) const;
  /// For a hit that the emitter's own `next_hit` has given.
  SDL_KERNEL bool is_on(const Emitter& emitter, const Ray& ray, const Hit& hit) const {
    return emitter.solid->shape.as<Mesh>() != nullptr || find(ray, hit) == &emitter;
  }
  /// Of choosing an emitter and aiming at it along `ray`, which starts at the receiver.
  SDL_LARGE_KERNEL double density(const ReferencePoint& receiver, const Ray& ray,
                                  const Emitter& emitter) const;

  /// For the copy on a GPU.
  void for_each_member(auto&& visit) const { visit(tree_, emitters_, sources_); }

 private:
  struct Source {
    const Solid* solid;
    const Grid* grid;
    std::span<std::uint32_t> pieces;  ///< The index of each one's emitter.
  };

  static constexpr std::uint32_t unsampled = ~0U;

  LightTree tree_;
  std::span<const Emitter> emitters_;
  std::span<const Source> sources_;  ///< In order of address.
};

}  // namespace sdl::path
