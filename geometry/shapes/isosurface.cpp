#include "geometry/shapes/isosurface.h"

#include "core/math/random.h"
#include "geometry/shapes/isosurface_batches.h"

namespace sdl {
namespace {

using isosurface_search::container_wall;
using isosurface_search::level_set;

/// Gives the number of samples taken.
template <class Search>
SDL_KERNEL [[gnu::flatten]] int find_hits(const Isosurface& shape, const Ray& ray, const Interval& span,
                                          HitSink& sink) {
  const Interval range = sink.range();
  const auto rules = isosurface_search::Rules::along(shape, ray);
  const auto sample_at = [&](double t) { return RaySample{t, shape.field(ray.at(t))}; };
  RaySample from = sample_at(rules.first_stop(range.from, sink.starts_on_shape(), span));
  if (!shape.open && from.value < 0 && sink.offer(span.from, container_wall)) return 0;

  // The first batch holds it.
  constexpr bool is_batched = std::is_same_v<Search, isosurface_search::BatchSearch>;
  RaySample last = is_batched && from.t < span.to ? RaySample{span.to, 0} : sample_at(span.to);
  int samples = 0;
  for (int found = 0; from.t < span.to && samples <= limits::isosurface_samples;) {
    Search search;
    if (search.begin(shape, ray, rules, from, last, range.to)) search.finish_alone(shape);
    samples += search.samples();
    if constexpr (is_batched) last.value = search.last_value();
    const double t = search.hit();
    if (t >= range.to) break;
    if (sink.offer(t, level_set)) return samples;
    if (t > range.from && ++found >= shape.max_trace) break;
    from = sample_at(t + rules.gap());
  }
  if (!shape.open && span.to < range.to && last.value < 0) sink.offer(span.to, container_wall);
  return samples;
}

}  // namespace

void Isosurface::prepare() {
  batched = can_batch(*function);
  // Seventeen samples settle a polynomial of half that degree; a narrow bump needs them closer, and a jump
  // may give no sign of itself at all.
  resolved_depth = 2 * degree(*function) <= batch_size ? 1
                   : is_continuous(*function)          ? 2
                                                       : std::numeric_limits<int>::max();
  accuracy = std::max(accuracy, 1e-9 * max_component(container.box.size()));
}

double Isosurface::measure_gradient(int samples) const {
  const double step = std::max(accuracy, min_component(container.box.size()) / 1000);
  Random random;
  double steepest = 0;
  for (int i = 0; i < samples; ++i) {
    const Vec3 point = container.random_point(random);
    if (container.contains(point)) steepest = std::max(steepest, gradient_at(point, step));
  }
  return steepest;
}

double Isosurface::gradient_at(const Vec3& point, double step) const {
  const double slope =
      length(rise_direction([&](const Vec3& p) { return field(p); }, point, step)) / (2 * step);
  return std::isfinite(slope) ? slope : 0;
}

SDL_KERNEL int Isosurface::search(const Ray& ray, HitSink& sink) const {
  const Interval span = container.span(ray);
  if (span.empty() || span.to <= sink.range().from || span.from >= sink.range().to) return 0;
  return batched ? find_hits<isosurface_search::BatchSearch>(*this, ray, span, sink)
                 : find_hits<isosurface_search::Halving>(*this, ray, span, sink);
}

SDL_KERNEL Surface Isosurface::surface_at(const Vec3& point, const Hit& hit) const {
  if (hit.part == container_wall) return {container.normal_at(point)};
  // POV-Ray's one-sided differences. Where the field is a step, they may all be zero.
  Batch values;
  PointBatch points;
  for (int axis = 0; axis < 3; ++axis) {
    points[axis].fill(component(point, axis));
    points[axis][axis] += accuracy;
  }
  if (batched) {
    evaluate_batch(*function, points, values);
  } else {
    for (int i = 0; i < 4; ++i) values[i] = field({points[0][i], points[1][i], points[2][i]});
  }
  const Vec3 rise = Vec3(values[0], values[1], values[2]) - values[3];
  return {rise != Vec3(0) ? rise : rise_direction([&](const Vec3& p) { return field(p); }, point, accuracy)};
}

}  // namespace sdl
