#include "scene/isosurface_holes.h"

#include <map>

#include "core/limits.h"
#include "core/math/random.h"
#include "geometry/shapes/assembly.h"
#include "geometry/shapes/isosurface.h"
#include "scene/view.h"

namespace sdl {
namespace {

/// Each turn tries a ray of each kind. The shapes of a scene share the turns, within these bounds for each.
constexpr std::size_t turns_in_all = 8192;
constexpr std::size_t most_turns = 1024;
constexpr std::size_t least_turns = 32;
/// Of the copies that one block gives.
constexpr std::size_t most_copies_tried = 256;
/// Where rays take more samples of the function than this, there are fewer turns.
constexpr std::size_t samples_per_turn = 200;

/// Of the rays that should meet a surface, the share that must be lost. A few graze its outline.
constexpr double visible_loss = 0.002;
/// The same from all directions, for a surface that can show only in mirrors or through glass.
constexpr double gross_loss = 0.25;

struct PlacedIsosurface {
  const Solid* solid;  ///< The isosurface, or an assembly that holds it.
  std::uint32_t member = 0;

  const Solid& own_solid() const {
    const auto* const assembly = solid->shape.as<Assembly>();
    return assembly != nullptr ? *assembly->members[member] : *solid;
  }
  const Isosurface& shape() const { return *own_solid().shape.as<Isosurface>(); }
};

/// A ray as it is rendered.
struct SampleRay {
  Ray ray;
  Interval range{0, infinity};
  RayKinds kind = ray_kind::image;
  const Solid* origin = nullptr;
};

Vec3 random_direction(Random& random) {
  const double height = 2 * random.uniform() - 1;
  const double angle = 2 * pi * random.uniform();
  return {std::sqrt(1 - square(height)) * Vec2(std::cos(angle), std::sin(angle)), height};
}

Vec3 way_to(const Light& light, const Vec3& point) {
  const Vec3 way = light.position - point;
  return light.parallel ? light.axis * dot(way, light.axis) : way;
}

/// Draws rays from those of the picture. A camera that is not flat counts as seeing all around it.
class PictureRays {
 public:
  explicit PictureRays(const SceneView& scene)
      : scene_(scene),
        camera_(scene.camera),
        camera_from_world_(
            Transform{camera_.right, camera_.up, camera_.direction, camera_.location}.inverse()) {}

  SampleRay any(Random& random) const {
    const Vec2 screen = random.uniform_pair() - 0.5;
    const Vec3 across = screen.x * camera_.right + screen.y * camera_.up;
    if (is_orthographic()) return from(camera_.location + across, camera_.direction);
    return from(camera_.location, is_perspective() ? camera_.direction + across : random_direction(random));
  }

  /// Empty if the point is not in the picture.
  std::optional<SampleRay> toward(const Vec3& point) const {
    const Vec3 seen = camera_from_world_.point(point);
    const double half_width = is_perspective() ? 0.5 * seen.z : 0.5;
    const bool in_frame = seen.z > 0 && std::max(std::abs(seen.x), std::abs(seen.y)) <= half_width;
    if (!in_frame && (is_perspective() || is_orthographic())) return std::nullopt;
    if (is_orthographic()) return from(point - seen.z * camera_.direction, camera_.direction);
    return from(camera_.location, point - camera_.location);
  }

  /// Toward where the shadow of a point in `box` falls, outside that.
  std::optional<SampleRay> toward_shadow(const Vec3& point, const Box3& box,
                                         std::uint64_t light_number) const {
    if (scene_.lights.empty()) return std::nullopt;
    const Ray ray = from(point, -way_to(scene_.lights[light_number % scene_.lights.size()], point)).ray;
    HitSink sink(ray, {std::max(box.clip(ray, {0, infinity}).to, 0.0), infinity});
    scene_.solids.intersect(sink, ray_kind::image);
    return sink.hit() ? toward(ray.at(sink.hit().t)) : std::nullopt;
  }

  /// From what a ray meets to one of the lights, if that side faces it.
  std::optional<SampleRay> shadow_ray(const SampleRay& sight, std::uint64_t light_number) const {
    HitSink sink(sight.ray, sight.range);
    scene_.solids.intersect(sink, sight.kind);
    const Hit& hit = sink.hit();
    if (!hit) return std::nullopt;
    const std::span<const Light> lights = scene_.lights_on(*hit.solid->appearance);
    if (lights.empty()) return std::nullopt;
    const Light& light = lights[light_number % lights.size()];
    const Vec3 point = sight.ray.at(hit.t);
    const Vec3 way = way_to(light, point);
    const Vec3 normal = world_surface(hit, point, sight.ray.time).normal;
    if (light.kind == Light::Kind::Shadowless || dot(normal, way) * dot(normal, sight.ray.direction) >= 0)
      return std::nullopt;
    return SampleRay{from(point, way).ray,
                     {clearance(*hit.solid, point, hit.t), length(way)},
                     ray_kind::shadow,
                     hit.solid};
  }

 private:
  bool is_perspective() const { return camera_.projection == Camera::Projection::Perspective; }
  bool is_orthographic() const { return camera_.projection == Camera::Projection::Orthographic; }
  SampleRay from(const Vec3& origin, const Vec3& direction) const {
    return {{origin, unit_or(direction, {0, 0, 1}), camera_.shutter.from}};
  }

  const SceneView& scene_;
  const Camera& camera_;
  Transform camera_from_world_;
};

/// Looks for holes in one placed isosurface.
class HoleSearch {
 public:
  HoleSearch(const SceneView& scene, const PlacedIsosurface& placed, std::size_t turns)
      : scene_(scene),
        placed_(placed),
        solid_(placed.own_solid()),
        stated_(placed.shape()),
        careful_(stated_),
        outer_from_world_(&solid_ == placed.solid
                              ? Transform{}
                              : object_from_world_at(*placed.solid, scene.camera.shutter.from)),
        object_from_world_(object_from_world_at(solid_, scene.camera.shutter.from) * outer_from_world_),
        world_from_object_(object_from_world_.inverse()),
        gradient_(stated_.measure_gradient(static_cast<int>(turns / 4))),
        // Only a steep place that is too small for those samples can then leave a hole.
        turns_(gradient_ <= stated_.max_gradient ? turns / 8 : turns) {
    careful_.max_gradient = std::max(gradient_, 3 * stated_.max_gradient);
  }

  std::optional<IsosurfaceHoles> run() {
    const PictureRays picture(scene_);
    const Box3 box = world_from_object_.box(stated_.bounds());
    Tally sights;
    Tally shadows;
    take_turns([&] {
      const SampleRay sight = picture.any(random_);
      const std::optional<SampleRay> aimed = picture.toward(point_in_container());
      try_ray(sight, sights);
      if (aimed) try_ray(*aimed, sights);
      const std::uint64_t light = random_.bits();
      const auto lit = light % 3 == 0 ? aimed : picture.toward_shadow(point_in_container(), box, light / 3);
      if (const auto shadow = picture.shadow_ray(lit.value_or(sight), light / 3)) try_ray(*shadow, shadows);
    });
    bool has_holes = sights.loses(visible_loss) || shadows.loses(visible_loss);
    if (!has_holes && sights.met == 0) {
      Tally around;
      const double reach = length(box.size());
      take_turns([&] {
        const Vec3 direction = random_direction(random_);
        try_ray({{point_in_container() - reach * direction, direction, scene_.camera.shutter.from},
                 {0, infinity},
                 ray_kind::reflection},
                around);
      });
      has_holes = around.loses(gross_loss);
    }
    if (!has_holes && !gives_up_) return std::nullopt;
    return IsosurfaceHoles{&stated_, gives_up_, std::max(gradient_, stated_.measure_gradient())};
  }

 private:
  struct Tally {
    int met = 0;
    int lost = 0;

    bool loses(double share) const { return lost >= 2 && lost >= share * met; }
  };

  template <class Turn>
  void take_turns(Turn turn) {
    samples_ = 0;
    for (std::size_t i = 0; i < turns_ && !gives_up_; ++i) {
      if (i >= least_turns && samples_ > samples_per_turn * turns_) return;
      turn();
    }
  }

  Vec3 point_in_container() { return world_from_object_.point(stated_.container.random_point(random_)); }

  struct Crossing {
    double t;
    bool gave_up;
  };

  Crossing first_crossing(const Isosurface& shape, const SampleRay& sample) {
    const Ray outer = outer_from_world_.ray(sample.ray);
    HitSink sink(outer, sample.range, Query::Nearest, sample.origin == placed_.solid ? &solid_ : nullptr);
    sink.begin(&solid_, solid_.parent != nullptr, solid_.opaque);
    const int samples = shape.search(object_from_world_.ray(sample.ray), sink);
    samples_ += shape.batched ? samples / 4 : samples;
    return {survives_around_assembly(sample, sink.hit()) ? sink.hit().t : infinity,
            samples > limits::isosurface_samples};
  }

  bool survives_around_assembly(const SampleRay& sample, const Hit& hit) const {
    if (&solid_ == placed_.solid) return true;
    HitSink sink(sample.ray, sample.range);
    sink.begin(placed_.solid, placed_.solid->parent != nullptr, solid_.opaque);
    return sink.offer(hit.t, hit.part, hit.local, placed_.member);
  }

  bool is_blocked(const SampleRay& sample, double before) const {
    HitSink sink(sample.ray, {sample.range.from, before}, Query::AnyOpaque, sample.origin);
    scene_.solids.intersect(sink, sample.kind);
    return sink.blocked();
  }

  void try_ray(const SampleRay& sample, Tally& tally) {
    if ((placed_.solid->hidden_from & sample.kind) != 0) return;
    const Crossing due = first_crossing(careful_, sample);
    if (due.t == infinity && !due.gave_up) return;
    const Crossing found = first_crossing(stated_, sample);
    gives_up_ |= found.gave_up;
    if (due.t == infinity) return;
    ++tally.met;

    const Ray local = object_from_world_.ray(sample.ray);
    const double margin = 10 * stated_.accuracy / length(local.direction);
    if (found.t <= due.t + margin) return;
    // A shadow is the same wherever its ray is stopped, and nothing is known of what hides a mirror's rays.
    if (sample.kind == ray_kind::shadow && (found.t < infinity || is_blocked(sample, sample.range.to)))
      return;
    if (sample.kind == ray_kind::image && is_blocked(sample, due.t + margin)) return;
    ++tally.lost;
    gradient_ = std::max(gradient_, stated_.gradient_at(local.at(due.t), stated_.accuracy));
  }

  const SceneView& scene_;
  PlacedIsosurface placed_;
  const Solid& solid_;
  const Isosurface& stated_;
  Isosurface careful_;
  Transform outer_from_world_;  ///< Into the space that `solid_` is placed in.
  Transform object_from_world_;
  Transform world_from_object_;
  double gradient_;
  std::size_t turns_;
  Random random_;
  std::size_t samples_ = 0;
  bool gives_up_ = false;
};

using IsosurfacesBySource = std::map<std::uint64_t, std::vector<PlacedIsosurface>>;

IsosurfacesBySource isosurfaces_of(const Aggregate& solids) {
  IsosurfacesBySource found;
  const auto add = [&](const PlacedIsosurface& placed) { found[placed.shape().source].push_back(placed); };
  std::map<const Assembly*, std::vector<std::uint32_t>> members_by_assembly;
  const auto look_at = [&](const Solid* solid) {
    if (solid->shape.as<Isosurface>() != nullptr) add({solid});
    const auto* const assembly = solid->shape.as<Assembly>();
    if (assembly == nullptr) return;
    const auto [known, is_new] = members_by_assembly.try_emplace(assembly);
    for (std::uint32_t i = 0; is_new && i < assembly->members.size(); ++i) {
      if (assembly->members[i]->shape.as<Isosurface>() != nullptr) known->second.push_back(i);
    }
    for (const std::uint32_t member : known->second) add({solid, member});
  };
  for (const Solid* solid : solids.unbounded) look_at(solid);
  for (const Aggregate::Tree& tree : solids.trees) {
    for (const Solid* solid : std::span(tree.solids, tree.bvh.item_count)) look_at(solid);
  }
  return found;
}

}  // namespace

std::vector<IsosurfaceHoles> find_isosurface_holes(const SceneView& scene) {
  const IsosurfacesBySource sources = isosurfaces_of(scene.solids);
  std::size_t tried = 0;
  for (const auto& [source, copies] : sources) tried += std::min(copies.size(), most_copies_tried);

  std::vector<IsosurfaceHoles> found;
  for (const auto& [source, copies] : sources) {
    const std::size_t turns = std::clamp(turns_in_all / tried, least_turns, most_turns);
    const std::size_t count = std::min(copies.size(), most_copies_tried);
    for (std::size_t i = 0; i < count; ++i) {
      if (const auto holes = HoleSearch(scene, copies[i * copies.size() / count], turns).run()) {
        found.push_back(*holes);
        break;
      }
    }
  }
  return found;
}

}  // namespace sdl
