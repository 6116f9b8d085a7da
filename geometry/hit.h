#pragma once

#include <array>

#include "core/limits.h"
#include "core/math/ray.h"

namespace sdl {

struct Solid;
struct Texture;

/// The least that identifies a crossing. Surface detail is worked out later, for the hit that wins.
struct Hit {
  double t = infinity;
  const Solid* solid = nullptr;
  std::uint32_t part = 0;    ///< A face, segment or triangle: the shape's own business, like `local`.
  std::uint32_t member = 0;  ///< Of an `Assembly`, whose `part` and `local` are that member's.
  Vec2 local{0};

  SDL_KERNEL explicit operator bool() const { return solid != nullptr; }
};

/// Normals point out of the shape, and may have any length.
struct Surface {
  Vec3 normal;
  Vec3 smooth_normal{0};  ///< Zero unless the shape interpolates normals.
};

/// From a face's unit normal, and an interpolated one of any length. Files often wind their faces at random,
/// so the latter says which side is outside.
SDL_KERNEL inline Surface smoothed(const Vec3& normal, const Vec3& interpolated) {
  const Vec3 smooth = unit_or(interpolated, normal);
  return {(dot(normal, smooth) < 0 ? -1.0 : 1.0) * normal, 1.0 * smooth};
}

/// The textures that a shape itself gives a point. A null entry stands for the object's texture.
struct TextureMix {
  static constexpr int capacity = limits::blended_textures;
  std::array<const Texture*, capacity> textures;
  std::array<float, capacity> weights;
  int count = 0;
  bool overflowed = false;

  /// Once full, it keeps the heaviest. Weights need not add up to 1.
  SDL_KERNEL void add(const Texture* texture, float weight) {
    int lightest = 0;
    for (int i = 0; i < count; ++i) {
      if (textures[i] == texture) {
        weights[i] += weight;
        return;
      }
      if (weights[i] < weights[lightest]) lightest = i;
    }
    overflowed = count == capacity;
    if (overflowed && weights[lightest] >= weight) return;
    const int slot = count < capacity ? count++ : lightest;
    textures[slot] = texture;
    weights[slot] = weight;
  }
};

enum class Query : std::uint8_t {
  Nearest,
  AnyOpaque,  ///< Stops at the first opaque hit; failing that, keeps the nearest.
};

/// Collects a ray's crossings. A shape offers each one that it finds, in any order; the sink drops those that
/// are out of range or cut away by CSG and clipping, and keeps the nearest.
class HitSink {
 public:
  /// Hits whose distances differ by less than this share coincide.
  static constexpr double tie = 1e-11;

  /// `range` starts at 0 or later. `origin` is the solid whose surface the ray starts on, if any. The sink
  /// refers to `world_ray`.
  SDL_KERNEL HitSink(const Ray& world_ray, Interval range, Query query = Query::Nearest,
                     const Solid* origin = nullptr)
      : world_ray_(world_ray), range_(range), query_(query), origin_(origin) {}

  /// Only hits strictly inside this range matter. It shrinks with each accepted hit.
  SDL_KERNEL const Interval& range() const { return range_; }

  /// Whether the ray starts on the shape being tested. One that finds its surface only roughly uses this to
  /// step clear of it.
  SDL_KERNEL bool starts_on_shape() const { return origin_ == current_; }

  SDL_KERNEL void start_on(const Solid* origin) { origin_ = origin; }

  /// Takes a hit that was found before, at the end of the range, so that ties with it are settled.
  SDL_KERNEL void resume_from(const Hit& hit) { hit_ = hit; }

  /// Whether any hit on the shape being tested will do, so that looking for near ones first gains nothing.
  SDL_KERNEL bool stops_at_any_hit() const { return current_range_factor_ < 0; }

  /// True if the hit was accepted, so that a shape that works front to back can stop.
  SDL_KERNEL bool offer(double t, std::uint32_t part = 0, const Vec2& local = Vec2(0),
                        std::uint32_t member = 0) {
    if (!(t > range_.from && t < range_.to)) return false;
    if (current_is_cut_ && !survives({t, current_, part, member, local})) return false;
    hit_ = {t, current_, part, member, local};
    range_.to = t * current_range_factor_;
    return true;
  }

  SDL_KERNEL Query query() const { return query_; }
  SDL_KERNEL const Hit& hit() const { return hit_; }
  SDL_KERNEL const Ray& world_ray() const { return world_ray_; }
  /// True once an opaque hit has answered a `Query::AnyOpaque`.
  SDL_KERNEL bool blocked() const { return range_.to == -infinity; }

  /// Names the solid that the next offers belong to.
  SDL_KERNEL void begin(const Solid* solid, bool cut, bool opaque) {
    current_ = solid;
    current_is_cut_ = cut;
    current_range_factor_ = opaque && query_ == Query::AnyOpaque ? -infinity : 1;
  }

  /// Says whether the next offers replace the hit so far where they coincide with it, so that round-off does
  /// not choose.
  SDL_KERNEL void settle_ties(bool replace) {
    if (!blocked()) range_.to = hit_.t * (replace ? 1 + tie : 1 - tie);
  }

 private:
  SDL_LARGE_KERNEL bool survives(const Hit& hit);
  SDL_KERNEL void note_buried(const Solid* merge, const Interval& stretch);

  const Ray& world_ray_;
  Interval range_;
  Query query_;
  bool current_is_cut_ = false;
  double current_range_factor_ = 1;
  const Solid* origin_;
  const Solid* current_ = nullptr;
  Hit hit_;
  const Solid* buried_in_ = nullptr;  ///< A merge whose children have no surface within `buried_`.
  Interval buried_;
};

}  // namespace sdl
