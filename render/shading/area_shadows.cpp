#include "render/shading/area_shadows.h"

#include <utility>

#include "render/shading/area_grid.h"

namespace sdl {
namespace {

/// A lane costs about a sixth of a single ray, whether it is used or not.
bool fills_packet(int wanted, int lanes) { return wanted >= fewest_lanes && 6 * wanted > lanes; }

class AreaCaster {
 public:
  AreaCaster(ShadingContext& context, const Light& light, const Receivers<packet_size>& receivers,
             const LightRays<packet_size>& to_centre, const Packet<Rgb>& colors)
      : context_(context),
        light_(light),
        receivers_(receivers),
        count_(receivers.count),
        colors_(colors),
        view_(light.area, to_centre.directions[0]),
        around_(box_around(receivers.points, count_)) {
    fill(first_axes_, count_, view_.first_axis());
    fill(second_axes_, count_, view_.second_axis());
    for (int lane = 1; light.area.orient && lane < count_; ++lane) {
      const AreaView own(light.area, to_centre.directions[lane]);
      first_axes_.set(lane, own.first_axis());
      second_axes_.set(lane, own.second_axis());
    }
    compute(seeds_, count_, [&, lamp = Light{.position = light.position}](int lane) {
      return jitter_seed(lamp, receivers.randoms[lane]);
    });
    std::fill_n(keys_, remembered, -1);
  }

  /// Adds the cell's mean to `sums`, times the weights. Lanes of no weight cost little.
  [[gnu::noinline, gnu::flatten]] void add_mean(const AreaCell& cell, const Packet<float>& weights,
                                                Packet<Rgb>& sums) {
    if (context_.stopped()) return;
    Packet<float> deeper;
    if (cell.is_divisible() && cell.depth < light_.area.adaptive) {
      compute(deeper, count_, [&](int lane) { return 0.25F * weights[lane]; });
    } else if (!settle(cell, weights, sums, deeper)) {
      return;
    }
    for (int index = 0; index < 4; ++index) add_mean(cell.quarter(index), deeper, sums);
  }

 private:
  static constexpr int remembered = 97;
  static constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

  /// Adds the mean of the corners where they agree. False unless some lane has a weight in `deeper`.
  [[gnu::noinline, gnu::flatten]] bool settle(const AreaCell& cell, const Packet<float>& weights,
                                              Packet<Rgb>& sums, Packet<float>& deeper) {
    Packet<Rgb> corners[4];
    for (int index = 0; index < 4; ++index) {
      const Packet<Rgb>& known = sample(cell.corner(index), weights);
      compute(corners[index], count_,
              [&](int lane) { return pick(weights[lane] != 0, known[lane], Rgb(0)); });
    }
    return count_lanes(count_, [&, share = cell.is_divisible() ? 0.25F : 0.0F](int lane) {
             const Rgb a = corners[0][lane], b = corners[1][lane], c = corners[2][lane], d = corners[3][lane];
             const float weight = weights[lane];
             const float passed_on = corners_differ(a, b, c, d) ? share * weight : 0;
             deeper.set(lane, passed_on);
             sums.set(lane, sums[lane] + (a + b + c + d) * (passed_on != 0 ? 0 : 0.25F * weight));
             return passed_on != 0;
           }) > 0;
  }

  /// What arrives from a point of the grid, in at least the lanes that have a weight.
  [[gnu::noinline, gnu::flatten]] const Packet<Rgb>& sample(const glm::ivec2& point,
                                                            const Packet<float>& weights) {
    const int key = key_of(light_.area, point);
    Packet<Rgb>& values = values_[key % remembered];
    if (std::exchange(keys_[key % remembered], key) != key) fill(values.x, count_, unknown);
    const LaneList wanted = LaneList::where(
        count_, [&](int lane) { return (weights[lane] != 0) & (values.x[lane] != values.x[lane]); });
    if (wanted.empty()) return values;

    Packet<Vec2> places;
    light_.area.jitter
        ? compute(places, count_,
                  [&, at = Vec2(point), key](int lane) { return at + grid_jitter(seeds_[lane], key); })
        : fill(places, count_, Vec2(point));
    Packet<Vec3> offsets;
    view_.find_offsets(places, first_axes_, second_axes_, count_, offsets);
    if (!fills_packet(wanted.size(), count_)) {
      for (const int lane : wanted) {
        context_.random = Random::at(receivers_.randoms[lane]);
        values.set(lane,
                   colors_[lane] *
                       transmission_to(context_, light_, receivers_[lane],
                                       ray_to_light(light_, receivers_.points[lane], offsets[lane]), key));
      }
      return values;
    }
    LightRays<packet_size> ways;
    for_each_lane(count_, [&, &points = receivers_.points, lamp = Light{.position = light_.position}](
                              int lane) { ways.set(lane, ray_to_light(lamp, points[lane], offsets[lane])); });
    compute(values, count_, [&](int lane) { return colors_[lane]; });
    const Box3 spread = box_around(offsets, count_);
    cast_together(context_, light_, receivers_, ways,
                  BoxSweep::between(around_, {light_.position + spread.min, light_.position + spread.max}),
                  values, key);
    return values;
  }

  ShadingContext& context_;
  const Light& light_;
  const Receivers<packet_size>& receivers_;
  const int count_;
  const Packet<Rgb> colors_;
  const AreaView view_;
  const Box3 around_;
  Packet<Vec3> first_axes_, second_axes_;
  Packet<std::uint64_t> seeds_;
  int keys_[remembered];
  Packet<Rgb> values_[remembered];
};

}  // namespace

bool is_cast_point_by_point(const LightArea& area, int lit, int receivers) {
  // One receiver fills packets of its own from a fine grid, and knows the few solids that they can meet.
  const int surely_sampled =
      lines_sampled(area.first_count, area.adaptive) * lines_sampled(area.second_count, area.adaptive);
  return surely_sampled <= 25 && lit >= surely_sampled && fills_packet(lit, receivers);
}

[[gnu::flatten]] void cast_from_area(ShadingContext& context, const Light& light,
                                     const Receivers<packet_size>& receivers,
                                     const LightRays<packet_size>& to_centre, Packet<Rgb>& colors) {
  AreaCaster caster(context, light, receivers, to_centre, colors);
  Packet<float> weights;
  compute(weights, receivers.count,
          [&](int lane) { return sum_of_magnitudes(colors[lane]) != 0 ? 1.0F : 0.0F; });
  fill(colors, receivers.count, Rgb(0));
  caster.add_mean(AreaCell::whole(light.area), weights, colors);
}

}  // namespace sdl
