#include "geometry/shapes/isosurface.h"

#include "core/limits.h"
#include "core/math/bits.h"
#include "core/math/random.h"
#include "function/batch.h"
#include "geometry/shapes/crossing.h"

namespace sdl {
namespace {

enum Part : std::uint32_t { level_set, container_wall };

/// In units of `accuracy`: how far a ray goes from one crossing before it looks for the next.
constexpr double gap_after_crossing = 5;
/// In units of `accuracy`: the field is taken to be straight over this length.
constexpr double straight_length = 4;

/// Looks for the first crossing in a stretch of a ray. POV-Ray halves the stretch again and again, and drops
/// each piece in which `max_gradient` says that the field cannot reach zero. This search takes several such
/// levels at once, by cutting into `Parts`, but drops the same pieces, so that a `max_gradient` that is too
/// low leaves the same holes.
template <int Parts>
class Search {
 public:
  SDL_KERNEL Search(const Isosurface& shape, const Ray& ray, double farthest)
      : shape_(shape), ray_(ray), farthest_(farthest) {
    const double speed = length(ray.direction);
    accuracy_ = shape.accuracy / speed;
    max_slope_ = shape.max_gradient * speed;
  }

  SDL_KERNEL double accuracy() const { return accuracy_; }
  SDL_KERNEL int samples() const { return samples_; }

  /// `start` holds the field's value. Infinite if there is no crossing.
  SDL_KERNEL double first_crossing(const RaySample& start, double end) {
    sign_ = start.value < 0 ? -1 : 1;
    const double end_value = Parts == batch_size ? 0 : value_at(end);
    const double length = end - start.t;
    const double crossing = search(start.t, length, std::abs(start.value), end_value, 1);
    // POV-Ray stops at the far end of the first piece that is shorter than the accuracy. Scenes that place
    // objects by `trace` come out the same only if the hit is there.
    const double piece = std::ldexp(length, -std::max(std::ilogb(length / accuracy_) + 1, 0));
    return start.t + (std::floor((crossing - start.t) / piece) + 1) * piece;
  }

 private:
  /// At the ends of the parts, with the sign that makes the search's start positive.
  using Values = std::array<double, Parts + 1>;

  SDL_KERNEL double value_at(double t) const { return sign_ * shape_.field(ray_.at(t)); }

  SDL_KERNEL void sample(double from, double step, Values& values) const {
    if constexpr (Parts == batch_size) {
      PointBatch points;
      Batch results;
      const Vec3 start = ray_.at(from);
      const Vec3 stride = ray_.direction * step;
      for (int i = 0; i < Parts; ++i) {
        points[0][i] = start.x + (i + 1) * stride.x;
        points[1][i] = start.y + (i + 1) * stride.y;
        points[2][i] = start.z + (i + 1) * stride.z;
      }
      evaluate_batch(*shape_.function, points, results);
      for (int i = 0; i < Parts; ++i) values[i + 1] = sign_ * (results[i] - shape_.threshold);
    } else {
      for (int i = 1; i < Parts; ++i) values[i] = value_at(from + i * step);
    }
  }

  /// A bit for each part in which the field may be negative.
  SDL_KERNEL unsigned suspect_parts(const Values& values, double step, int depth) const {
    std::array<double, Parts> clear;  // Negative for a suspect.
    const double stated = max_slope_ * step;
    for (int i = 0; i < Parts; ++i)
      clear[i] = step < accuracy_ ? values[i + 1] : values[i] + values[i + 1] - stated;
    if (Parts == batch_size && (depth >= shape_.resolved_depth || step < straight_length * accuracy_)) {
      // `max_gradient` must allow for the steepest place of all. Where the samples resolve the field, how
      // much they bend gives a far better bound on how low it can dip between them.
      Values bend;
      for (int i = 1; i < Parts; ++i) bend[i] = std::abs(values[i - 1] - 2 * values[i] + values[i + 1]);
      bend.front() = bend.back() = 0;
      for (int i = 0; i < Parts; ++i) {
        clear[i] = std::max(clear[i], std::min(values[i], values[i + 1]) - 0.75 * (bend[i] + bend[i + 1]));
      }
    }
    unsigned suspects = 0;
    for (int i = 0; i < Parts; ++i) suspects |= unsigned{clear[i] < 0} << i;
    return suspects;
  }

  /// Whether halving would have come down to this part.
  SDL_KERNEL bool is_reached(const Values& values, int part, double step) const {
    for (int width = Parts; width > 1; width /= 2) {
      const int first = part & ~(width - 1);
      const double length = width * step;
      if (length >= accuracy_ && !(values[first] + values[first + width] < max_slope_ * length)) return false;
    }
    return true;
  }

  SDL_KERNEL double search(double from, double length, double first_value, double last_value, int depth) {
    if ((samples_ += Parts) > limits::isosurface_samples) return infinity;
    const double step = length / Parts;
    Values values;
    values.front() = first_value;
    values.back() = last_value;
    sample(from, step, values);

    for (unsigned suspects = suspect_parts(values, step, depth); suspects != 0; suspects &= suspects - 1) {
      const int part = lowest_bit(suspects);
      if (!is_reached(values, part, step)) continue;
      const double before = values[part];
      const double after = values[part + 1];
      const double start = from + part * step;
      if (start >= farthest_) break;
      // The crossing itself was in a piece that was dropped.
      if (!(before >= 0)) return start;
      if (after < 0 && (step < accuracy_ || (depth > 1 && step < straight_length * accuracy_))) {
        return start + step * before / (before - after);
      }
      const double crossing = search(start, step, before, after, depth + 1);
      if (crossing < infinity) return crossing;
    }
    return infinity;
  }

  const Isosurface& shape_;
  const Ray& ray_;
  double farthest_;
  double accuracy_;   ///< As a distance along the ray.
  double max_slope_;  ///< Likewise per unit of that distance.
  double sign_ = 1;
  int samples_ = 0;
};

template <int Parts>
SDL_KERNEL int find_hits(const Isosurface& shape, const Ray& ray, const Interval& span, HitSink& sink) {
  const Interval range = sink.range();
  Search<Parts> search(shape, ray, range.to);
  const auto sample_at = [&](double t) { return RaySample{t, shape.field(ray.at(t))}; };
  const double gap = gap_after_crossing * search.accuracy();
  // The search does not start at the range's own start, so that asking again finds the same crossings.
  const double start = sink.starts_on_shape() ? range.from + gap : std::min(range.from, 0.0);
  RaySample from = sample_at(std::clamp(start, span.from, span.to));
  if (!shape.open && from.value < 0 && sink.offer(span.from, container_wall)) return 0;

  for (int found = 0; from.t < span.to;) {
    const double t = search.first_crossing(from, span.to);
    if (t >= range.to) break;
    if (sink.offer(t, level_set)) return search.samples();
    if (t > range.from && ++found >= shape.max_trace) break;
    from = sample_at(t + gap);
  }
  if (!shape.open && span.to < range.to && sample_at(span.to).value < 0) sink.offer(span.to, container_wall);
  return search.samples();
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
  return batched ? find_hits<batch_size>(*this, ray, span, sink) : find_hits<2>(*this, ray, span, sink);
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
