#pragma once

#include "function/function.h"
#include "geometry/shapes/container.h"
#include "geometry/shapes/ray_spans.h"
#include "geometry/shapes/shape_points.h"

namespace sdl {

/// The part of a container in which a function is below a threshold.
struct Isosurface {
  static constexpr bool finds_locals = true;

  const Function* function = nullptr;
  Container container;
  double threshold = 0;
  double accuracy = 0.001;
  double max_gradient = 1.1;
  int max_trace = 1;  ///< How many crossings a ray looks for, when CSG or clipping cuts the first away.
  bool open = false;
  bool is_negated =
      false;             ///< The function and threshold are the negatives of those written, for `polarity`.
  bool batched = false;  ///< The function runs in SIMD.
  int resolved_depth =
      0;  ///< After cutting a ray into batches this often, samples show all that is between them.
  std::uint64_t source = 0;  ///< Where it was written, in whatever form its reader likes.

  /// Call once the settings are final.
  void prepare();
  /// The steepest slope among samples spread through the container.
  double measure_gradient(int samples = 500) const;
  /// Taken over `step` each way; 0 where it is not finite.
  double gradient_at(const Vec3& point, double step) const;

  SDL_KERNEL double field(const Vec3& point) const { return evaluate(*function, point) - threshold; }

  SDL_KERNEL Box3 bounds() const { return container.box; }
  SDL_KERNEL bool contains(const Vec3& point) const { return container.contains(point) && field(point) < 0; }
  SDL_KERNEL void for_each_hit(const Ray& ray, HitSink& sink) const { search(ray, sink); }
  /// Gives the number of samples taken, which is over `limits::isosurface_samples` if the ray gave up.
  SDL_KERNEL int search(const Ray& ray, HitSink& sink) const;
  SDL_KERNEL Surface surface_at(const Vec3& point, const Hit& hit) const;

  bool searches_packets() const { return true; }
  /// A ray whose crossing is cut away starts again alone, which for batches costs more than lanes gain.
  bool searches_packets_in_csg() const { return !batched; }
  void find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const;
  void find_surfaces(const ShapePoints<packet_size>& at, Packet<Surface>& surfaces) const;
};

}  // namespace sdl
