#include "geometry/shapes/blob.h"

#include "core/memory/arena.h"
#include "geometry/bvh/traverse.h"
#include "geometry/shapes/blob_ball.h"

namespace sdl {
namespace {

using Component = Blob::Component;

Box3 box_of(const Component& part) {
  const Transform placed = part.unit_from_blob.inverse();
  const Vec3 half = glm::sqrt(placed.x * placed.x + placed.y * placed.y + placed.z * placed.z);
  Box3 box = Box3::around(placed.offset, half);
  box.add(Box3::around(placed.point({0, 0, part.length}), half));
  return box;
}

/// Calls `visit(component, offset, falloff)` for each component that reaches the point. `offset` leads from
/// the core to the point, in the component's space, and `falloff` is 1 − |offset|².
template <class Visit>
SDL_KERNEL void for_each_component_at(const Blob& blob, const Vec3& point, Visit&& visit) {
  any_leaf_at(blob.tree, point, [&](std::uint32_t first, std::uint32_t count) {
    for (const Component& part : blob.components.subspan(first, count)) {
      Vec3 offset = part.unit_from_blob.point(point);
      offset.z -= std::clamp(offset.z, 0.0, part.length);
      const double falloff = 1 - length_squared(offset);
      if (falloff > 0) visit(part, offset, falloff);
    }
    return false;
  });
}

/// The field along a stretch of a ray: a quartic, which changes wherever the ray enters or leaves a
/// component. The stretch ends early if there is no room for more changes, so any number of components may
/// overlap.
class FieldWindow {
 public:
  static constexpr int most_room = on_device ? 32 : 128;

  SDL_KERNEL FieldWindow(const Blob& blob, const Ray& ray, const Interval& range, int room)
      : room_(room), range_(range), field_{-blob.threshold}, ceiling_(-blob.threshold) {
    for_each_leaf_on_ray(blob.tree, ray, range_, [&](std::uint32_t first, std::uint32_t count) {
      for (const Component& part : blob.components.subspan(first, count)) {
        ceiling_ += std::max(part.strength, 0.0) * square(add(part, ray));
      }
    });
  }

  SDL_KERNEL double end() const { return range_.to; }

  /// Calls `visit(t)` at each crossing of the threshold, front to back, until a call returns true.
  template <class Visit>
  SDL_KERNEL bool any_crossing(Visit&& visit) {
    if (ceiling_ < 0) return false;
    double from = range_.from;
    for (int i = 0;; ++i) {
      const bool last = i == count_ || changes_[i].t >= range_.to;
      const double length = (last ? range_.to : changes_[i].t) - from;
      if (length > 0) {
        if (raising_ > 0 &&
            any_root(field_.up_to(length), [&](double u) { return visit(from + u * length); })) {
          return true;
        }
        field_ = field_.about(length);
      }
      if (last) return false;
      apply(changes_[i]);
      from = changes_[i].t;
    }
  }

 private:
  /// From `t` on, the field gains weight·falloff².
  struct Change {
    double t;
    PowerSeries<2> falloff;  ///< By the distance past `t`.
    double weight;
    int raising;  ///< The change in the number of components that raise the field.
  };

  /// Returns the greatest falloff within the window.
  SDL_KERNEL double add(const Component& part, const Ray& ray) {
    const Ray own = part.unit_from_blob.ray(ray);
    if (part.length == 0) return add_ball(passage_through<BlobPiece::Sphere>(own, 0), part.strength);
    // A ray that misses the endless tube misses all of a cylinder.
    const Vec2 across(own.direction);
    if (square(own.origin.x * across.y - own.origin.y * across.x) > dot(across, across)) return 0;
    return std::max({add_ball(passage_through<BlobPiece::Foot>(own, part.length), part.strength),
                     add_ball(passage_through<BlobPiece::Tube>(own, part.length), part.strength),
                     add_ball(passage_through<BlobPiece::Head>(own, part.length), part.strength)});
  }

  SDL_KERNEL double add_ball(const BallPassage& ball, double strength) {
    const Interval& span = ball.span;
    if (!(ball.is_met() && span.from < range_.to && span.to > range_.from)) return 0;
    const auto change_at = [&](double t, int sign) {
      return Change{t, ball.falloff_from(t), sign * strength, strength > 0 ? sign : 0};
    };
    if (span.from <= range_.from) {
      apply(change_at(range_.from, 1));
    } else {
      insert(change_at(span.from, 1));
    }
    insert(change_at(span.to, -1));
    // Taking a quartic away leaves round-off that grows with the fourth power of the distance.
    constexpr double trusted_radii = 32;
    range_.to = std::min(range_.to, span.to + trusted_radii / std::sqrt(ball.speed_squared));
    return ball.peak_from(range_.from);
  }

  SDL_KERNEL void insert(const Change& change) {
    if (change.t >= range_.to) return;
    int place = count_++;
    for (; place > 0 && changes_[place - 1].t > change.t; --place) changes_[place] = changes_[place - 1];
    changes_[place] = change;
    if (count_ == room_) range_.to = std::min(range_.to, changes_[--count_].t);
  }

  SDL_KERNEL void apply(const Change& change) {
    add_field(field_, change.falloff, change.weight);
    raising_ += change.raising;
  }

  int room_;
  Interval range_;
  PowerSeries<4> field_;  ///< Less the threshold.
  double ceiling_;  ///< `field_` stays below this, which dismisses most rays that leave or pass the surface.
  int raising_ = 0;
  int count_ = 0;
  Change changes_[most_room];  ///< In order of distance.
};

}  // namespace

Component Component::around(const Vec3& start, const Vec3& end, double radius, double strength) {
  const Frame frame = Frame::around(unit_or(end - start, {0, 0, 1}));
  const Transform placed{frame.tangent * radius, frame.bitangent * radius, frame.normal * radius, start};
  return {placed.inverse(), distance(start, end) / radius, strength};
}

Blob Blob::of(Arena& arena, const std::vector<Component>& components, double threshold) {
  std::vector<const Texture*> textures;
  for (const Component& part : components) textures.push_back(part.texture);
  std::sort(textures.begin(), textures.end(), std::less<>());
  textures.erase(std::unique(textures.begin(), textures.end()), textures.end());
  if (textures.size() == 1 && textures[0] == nullptr) textures.clear();

  Box3 extent;
  for (const Component& part : components) {
    if (part.strength > 0) extent.add(box_of(part));
  }
  const BuiltBvh built =
      build_bvh(arena, components.size(), [&](std::size_t i) { return box_of(components[i]); });
  return {arena.adopt(in_tree_order(components, built.order)), arena.copy<const Texture*>(textures),
          built.tree, extent, threshold};
}

SDL_KERNEL double Blob::field(const Vec3& point) const {
  double sum = 0;
  for_each_component_at(*this, point, [&](const Component& part, const Vec3&, double falloff) {
    sum += part.strength * square(falloff);
  });
  return sum;
}

SDL_KERNEL void Blob::for_each_hit(const Ray& ray, HitSink& sink) const {
  const Interval inside = extent.clip(ray, sink.range());
  const Ray near{ray.at(inside.from), ray.direction};
  const double length = inside.to - inside.from;
  // Most hits lie among the first few components, and a small window spares looking at the others.
  int room = 16;
  for (double from = 0; from < length; room = std::min(2 * room, int{FieldWindow::most_room})) {
    FieldWindow window(*this, near, {from, length}, room);
    if (window.any_crossing([&](double t) { return sink.offer(inside.from + t); })) return;
    from = window.end();
  }
}

SDL_KERNEL Surface Blob::surface_at(const Vec3& point, const Hit&) const {
  Vec3 normal(0);
  for_each_component_at(*this, point, [&](const Component& part, const Vec3& offset, double falloff) {
    normal += part.unit_from_blob.normal_back(offset * (part.strength * falloff));
  });
  return {normal};
}

SDL_KERNEL void Blob::textures_at(const Vec3& point, const Hit&, TextureMix& mix) const {
  if (component_textures.empty()) return;
  for_each_component_at(*this, point, [&](const Component& part, const Vec3&, double falloff) {
    mix.add(part.texture, static_cast<float>(std::abs(part.strength) * square(falloff) / threshold));
  });
}

}  // namespace sdl
