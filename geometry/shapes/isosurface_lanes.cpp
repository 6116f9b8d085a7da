#include "function/lanes.h"
#include "geometry/shapes/isosurface_batches.h"

namespace sdl {
namespace {

using namespace isosurface_search;

/// `Isosurface::field`, at each point.
void find_fields(const Isosurface& shape, const Packet<Vec3>& points, int count, Packet<double>& values) {
  if (!shape.batched) evaluate(*shape.function, points, count, &values);
  for (int first = 0; shape.batched && first < count; first += batch_size) {
    const int size = std::min(batch_size, count - first);
    PointBatch batch;
    Batch results;
    for (int i = 0; i < batch_size; ++i) {
      const Vec3 point = points[first + std::min(i, size - 1)];
      batch[0][i] = point.x, batch[1][i] = point.y, batch[2][i] = point.z;
    }
    evaluate_batch(*shape.function, batch, results);
    std::copy_n(results.begin(), size, values.values + first);
  }
  compute(values, count, [&, level = shape.threshold](int i) { return values[i] - level; });
}

/// Samples the pieces of a batch of searches, a point of each at a time. Those of neighbouring rays lie
/// closer together than those along one, which noise gains by. A search may be there twice.
[[gnu::flatten]] void sample_pieces(const Isosurface& shape,
                                    const std::array<BatchSearch*, batch_size>& searches) {
  PointBatch starts, strides, points;
  Batch signs, steps, accuracies, slopes, distrusts, values[batch_size + 1], bends[batch_size + 1],
      suspects{};
  for (int ray = 0; ray < batch_size; ++ray) {
    BatchSearch& search = *searches[ray];
    const BatchSearch::Piece& piece = search.piece();
    const Vec3 start = search.origin + piece.from * search.direction, stride = search.direction * piece.step;
    starts[0][ray] = start.x, starts[1][ray] = start.y, starts[2][ray] = start.z;
    strides[0][ray] = stride.x, strides[1][ray] = stride.y, strides[2][ray] = stride.z;
    signs[ray] = search.sign, steps[ray] = piece.step, distrusts[ray] = search.distrust();
    accuracies[ray] = search.rules.accuracy, slopes[ray] = search.rules.max_slope;
    values[0][ray] = piece.values[0];
  }
  for (int i = 1; i <= batch_size; ++i) {
    for (int axis = 0; axis < 3; ++axis)
      for_each_lane(batch_size,
                    [&](int ray) { points[axis][ray] = starts[axis][ray] + i * strides[axis][ray]; });
    evaluate_batch(*shape.function, points, values[i]);
  }
  for (int i = 1; i <= batch_size; ++i)
    for_each_lane(batch_size, [&, level = shape.threshold](int ray) {
      values[i][ray] = signs[ray] * (values[i][ray] - level);
    });
  bends[0] = bends[batch_size] = {};
  for (int i = 1; i < batch_size; ++i) {
    for_each_lane(batch_size, [&](int ray) {
      bends[i][ray] = BatchSearch::bend(values[i - 1][ray], values[i][ray], values[i + 1][ray]);
    });
  }
  for (int i = 0; i < batch_size; ++i) {
    for_each_lane(batch_size, [&, bit = 1.0 * (1 << i)](int ray) {
      const bool is_suspect =
          BatchSearch::is_suspect({accuracies[ray], slopes[ray]}, values[i][ray], values[i + 1][ray],
                                  steps[ray], bends[i][ray] + bends[i + 1][ray], distrusts[ray]);
      suspects[ray] += is_suspect ? bit : 0;
    });
  }
  for (int ray = 0; ray < batch_size; ++ray) {
    BatchSearch::Piece& piece = searches[ray]->piece();
    piece.suspects = static_cast<unsigned>(suspects[ray]);
    if (piece.suspects == 0) continue;
#pragma GCC unroll 16
    for (int i = 1; i <= batch_size; ++i) piece.values[i] = values[i][ray];
  }
}

void finish_together(const Isosurface& shape, BatchSearch* searches, LaneList lanes) {
  constexpr int fewest_in_batch = 13;
  while (lanes.size() >= fewest_in_batch) {
    int sampled = 0;
    for (; lanes.size() - sampled >= fewest_in_batch;
         sampled = std::min(sampled + batch_size, lanes.size())) {
      std::array<BatchSearch*, batch_size> some;
      for (int i = 0; i < batch_size; ++i)
        some[i] = &searches[lanes[std::min(sampled + i, lanes.size() - 1)]];
      sample_pieces(shape, some);
    }
    lanes.keep_if([&](int lane) { return sampled-- <= 0 || searches[lane].go_on(); });
  }
  for (const int lane : lanes) searches[lane].finish_alone(shape);
}

void finish_together(const Isosurface& shape, Halving* searches, const LaneList& lanes) {
  search_side_by_side(
      searches, lanes,
      [&](const Packet<Vec3>& points, int count, Packet<double>& values) {
        find_fields(shape, points, count, values);
      },
      [&](const Vec3& point) { return shape.field(point); });
}

template <class Search>
[[gnu::noinline, gnu::flatten]] void search_rays(const Isosurface& shape, const RaySpans<>& rays,
                                                 FirstCrossings& crossings) {
  fill(crossings.t, rays.count, infinity);
  fill(crossings.parts, rays.count, level_set);
  fill(crossings.locals, rays.count, Vec2(0));

  LaneList entering;
  Interval spans[packet_size];
  Rules rules[packet_size];
  Packet<double> first_stops, first_values, last_values;
  Packet<Vec3> first_points, last_points;
  for (int lane = 0; lane < rays.count; ++lane) {
    const Interval span = shape.container.span(rays[lane]);
    if (span.empty() || span.to <= rays.starts[lane] || span.from >= rays.ends[lane]) continue;
    const int i = entering.size();
    entering.add(lane);
    spans[i] = span;
    rules[i] = Rules::along(shape, rays[lane]);
    first_stops.set(i, rules[i].first_stop(rays.starts[lane], rays.start_on_shape, span));
    first_points.set(i, rays[lane].at(first_stops[i]));
    last_points.set(i, rays[lane].at(span.to));
  }
  find_fields(shape, first_points, entering.size(), first_values);
  find_fields(shape, last_points, entering.size(), last_values);

  Search searches[packet_size];
  LaneList going;
  const auto meets_wall = [&](int i) {
    return !shape.open && first_values[i] < 0 && spans[i].from > rays.starts[entering[i]];
  };
  for (int i = 0; i < entering.size(); ++i) {
    const bool is_open =
        searches[i].begin(shape, rays[entering[i]], rules[i], {first_stops[i], first_values[i]},
                          {spans[i].to, last_values[i]}, rays.ends[entering[i]]);
    going.add_if(is_open && first_stops[i] < spans[i].to && !meets_wall(i), i);
  }
  finish_together(shape, searches, going);

  for (int i = 0; i < entering.size(); ++i) {
    const int lane = entering[i];
    const double t = searches[i].hit();
    if (meets_wall(i) || (!shape.open && t >= rays.ends[lane] && last_values[i] < 0)) {
      crossings.t.set(lane, meets_wall(i) ? spans[i].from : spans[i].to);
      crossings.parts.set(lane, container_wall);
    } else {
      crossings.t.set(lane, t > rays.starts[lane] ? t : std::numeric_limits<double>::quiet_NaN());
    }
  }
}

}  // namespace

void Isosurface::find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const {
  batched ? search_rays<BatchSearch>(*this, rays, crossings) : search_rays<Halving>(*this, rays, crossings);
}

void Isosurface::find_surfaces(const ShapePoints<packet_size>& at, Packet<Surface>& surfaces) const {
  Packet<double> here;
  find_fields(*this, at.points, at.count, here);
  const auto find_rise = [&](const Vec3& step, Packet<double>& rises) {
    Packet<Vec3> beside;
    compute(beside, at.count, [&, step](int lane) { return at.points[lane] + step; });
    find_fields(*this, beside, at.count, rises);
    compute(rises, at.count, [&](int lane) { return rises[lane] - here[lane]; });
  };
  find_rise({accuracy, 0, 0}, surfaces.normals.x);
  find_rise({0, accuracy, 0}, surfaces.normals.y);
  find_rise({0, 0, accuracy}, surfaces.normals.z);
  fill(surfaces.smooth_normals, at.count, Vec3(0));
  for (int lane = 0; lane < at.count; ++lane) {
    if (at.parts[lane] == container_wall || surfaces.normals[lane] == Vec3(0))
      surfaces.set(lane, surface_at(at.points[lane], {.part = at.parts[lane]}));
  }
}

}  // namespace sdl
