#include "render/shading/shadows.h"

#include <bit>
#include <utility>

#include "geometry/casting/packet_caster.h"
#include "geometry/casting/shaft.h"
#include "render/shading/area_grid.h"
#include "render/shading/area_shadows.h"
#include "render/shading/clear_shadows.h"
#include "render/shading/patch_shadows.h"

namespace sdl {
namespace {

/// The way to a random point of an area light.
SDL_KERNEL LightRay ray_to_any_point(const Light& light, const Vec3& point, const Vec3& to_centre,
                                     Random& random) {
  const Vec2 last{light.area.first_count - 1, light.area.second_count - 1};
  return ray_to_light(light, point, AreaView(light.area, to_centre).offset(random.uniform_pair() * last));
}

/// Follows shadow rays from one receiver to one light.
class ShadowTracer {
 public:
  SDL_KERNEL ShadowTracer(ShadingContext& context, const Light& light, const Receiver& receiver)
      : context_(context),
        light_(light),
        receiver_(receiver),
        blocker_(context.last_blocker(light)),
        clearance_(shadow_ray_start(receiver.from.clearance)) {}

  /// The share of the light that arrives. Each `number` gives other random numbers.
  SDL_LARGE_KERNEL Rgb transmission(const LightRay& to_light, int number = 0) {
    const Ray ray{receiver_.point, to_light.direction, receiver_.time};
    double distance = to_light.distance;
    if (light_.projected_through != nullptr) {
      HitSink sink(ray, {clearance_, distance});
      light_.projected_through->intersect(sink);
      if (!sink.hit()) return Rgb(0);
      distance = sink.hit().t;
    }
    if (light_.kind == Light::Kind::Shadowless) return Rgb(1);
    const Interval range = range_to(distance);
    if (range.empty()) return Rgb(1);

    count_rays(Activity::Shadow);
    HitSink sink(ray, range, Query::AnyOpaque, receiver_.from.solid);
    find_blocker(sink);
    if (sink.blocked()) return Rgb(0);
    if (!sink.hit() && !light_.media_attenuation) return Rgb(1);
    return ClearShadows{context_, light_, receiver_.collects_photons, receiver_.rough}.follow(
        ray, range.to, sink.hit(), *receiver_.from.volumes, derived_key(context_.random.state(), number));
  }

  /// From now on, only these solids are tried.
  SDL_KERNEL void confine_to(const ShaftSolids& solids) { in_shaft_ = &solids; }

  SDL_KERNEL void confine_to(const Shortlist& solids) { shortlist_ = &solids; }

  /// Finds any solid that each ray within the shaft meets.
  void find_blockers(const Shaft& shaft, const Packet<Vec3>& directions, const Packet<double>& distances,
                     int count, Packet<Hit>& hits) const {
    Packet<Vec3> origins;
    Packet<double> starts;
    fill(origins, count, receiver_.point);
    fill(starts, count, clearance_);
    compute(hits, count, [&](int lane) { return Hit{shadow_ray_end(distances[lane])}; });
    count_rays(Activity::Shadow, count);
    const RayPacket rays{count, origins, directions, starts, receiver_.from.solid};
    const std::atomic<bool>& stop = context_.setup.stop;
    if (in_shaft_ == nullptr)
      return intersect(context_.scene.solids, rays, shaft.sweep(), ray_kind::shadow, Query::AnyOpaque, hits,
                       stop);
    PacketCaster caster(rays, Query::AnyOpaque, hits, stop);
    for (const Solid* solid : in_shaft_->solids()) caster.cast_at(*solid);
  }

  /// The shadow of a convex solid is convex, so one that hides the base's corners hides all of it.
  SDL_KERNEL bool one_solid_fills(const Shaft& shaft) const {
    const auto hides = [&](const Solid& solid, const Vec3& target) {
      const double distance = glm::distance(target, shaft.apex);
      const Ray ray{shaft.apex, (target - shaft.apex) / distance, receiver_.time};
      HitSink sink(ray, range_to(distance), Query::AnyOpaque, receiver_.from.solid);
      intersect(solid, sink);
      return sink.blocked();
    };
    for (const Solid* solid : in_shaft_->solids()) {
      if (!solid->opaque || solid->parent != nullptr || !solid->convex) continue;
      int corner = 0;
      while (corner < 4 && hides(*solid, shaft.corner(corner))) ++corner;
      // From inside a solid, it is the lit part that is convex.
      if (corner == 4 && contains(*solid, shaft.apex + clearance_ * normalize(shaft.centre - shaft.apex),
                                  receiver_.time) == solid->inverted)
        return true;
    }
    return false;
  }

 private:
  SDL_KERNEL Interval range_to(double distance) const { return {clearance_, shadow_ray_end(distance)}; }

  SDL_KERNEL void find_blocker(HitSink& sink) {
    if (in_shaft_ != nullptr) {
      for (const Solid* solid : in_shaft_->solids()) {
        intersect(*solid, sink);
        if (sink.blocked()) return;
      }
      return;
    }
    const Solid* const left_behind = receiver_.from.left_behind(sink.world_ray().direction);
    if (shortlist_ != nullptr) return shortlist_->intersect(sink, left_behind);
    if (blocker_ != nullptr) intersect(*blocker_, sink);
    if (sink.blocked()) return;
    context_.scene.solids.intersect(sink, ray_kind::shadow, left_behind);
    // A mesh is no quicker to test first than through the tree.
    blocker_ = sink.blocked() && sink.hit().solid->shape.as<Mesh>() == nullptr ? sink.hit().solid : nullptr;
  }

  ShadingContext& context_;
  const Light& light_;
  const Receiver& receiver_;
  const Solid*& blocker_;
  double clearance_;
  const ShaftSolids* in_shaft_ = nullptr;
  const Shortlist* shortlist_ = nullptr;
};

/// Averages an area light's grid for one receiver.
class AreaSampler {
 public:
  SDL_KERNEL AreaSampler(ShadingContext& context, ShadowTracer& tracer, const Light& light,
                         const AreaView& view, const Vec3& point, const Rgb& color)
      : context_(context),
        tracer_(tracer),
        light_(light),
        view_(view),
        point_(point),
        color_(color),
        seed_(jitter_seed(light, context.random.state())) {
    std::fill_n(keys_, std::min(light.area.first_count * light.area.second_count, int{remembered}), -1);
  }

  /// `shaft`, if given, holds all the rays.
  SDL_KERNEL Rgb mean(const Shaft* shaft) {
    if constexpr (!on_device) {
      if (shaft != nullptr && context_.setup.packets && !context_.scene.has_motion &&
          !light_.media_attenuation)
        sample_ahead(*shaft);
    }
    return is_sampled_in_full(light_.area) ? mean_of_all() : mean_of(AreaCell::whole(light_.area));
  }

 private:
  static constexpr int remembered = on_device ? 128 : 512;

  SDL_KERNEL Vec2 jittered(const glm::ivec2& point) const {
    return Vec2(point) + (light_.area.jitter ? grid_jitter(seed_, key_of(light_.area, point)) : Vec2(0));
  }

  SDL_KERNEL static unsigned slot_of(unsigned key) { return key % remembered; }

  SDL_KERNEL void remember(int key, const Rgb& value) {
    keys_[slot_of(key)] = key;
    values_[slot_of(key)] = value;
  }

  SDL_KERNEL Rgb sample(const glm::ivec2& point) {
    const int key = key_of(light_.area, point);
    if (keys_[slot_of(key)] != key) take_sample(point.x, point.y, key);
    return values_[slot_of(key)];
  }

  SDL_KERNEL [[gnu::noinline]] void take_sample(int i, int j, int key) {
    remember(key, color_ * tracer_.transmission(ray_to_light(light_, point_, view_.offset(jittered({i, j}))),
                                                key));
  }

  /// A bit for each row or column that is reached by halving so many times.
  static std::uint64_t lines_within(int first, int last, int halvings) {
    const std::uint64_t ends = std::uint64_t{1} << first | std::uint64_t{1} << last;
    if (halvings <= 0 || last - first <= 1) return ends;
    return lines_within(first, (first + last) / 2, halvings - 1) |
           lines_within((first + last + 1) / 2, last, halvings - 1);
  }

  /// Takes the samples that will surely be needed as packets.
  [[gnu::noinline, gnu::flatten]] void sample_ahead(const Shaft& shaft) {
    const LightArea& area = light_.area;
    if (std::max(area.first_count, area.second_count) > 64 ||
        area.first_count * area.second_count > remembered)
      return;
    const std::uint64_t rows = lines_within(0, area.first_count - 1, area.adaptive);
    const std::uint64_t columns = lines_within(0, area.second_count - 1, area.adaptive);
    if (std::popcount(rows) * std::popcount(columns) < 2 * fewest_lanes) return;
    Packet<int> keys;
    Packet<Vec2> places;
    int count = 0;
    for (std::uint64_t row = rows; row != 0; row &= row - 1) {
      for (std::uint64_t column = columns; column != 0; column &= column - 1) {
        if (count == packet_size) sample_packet(shaft, keys, places, std::exchange(count, 0));
        const glm::ivec2 point(std::countr_zero(row), std::countr_zero(column));
        keys.set(count, key_of(area, point));
        places.set(count++, jittered(point));
      }
    }
    sample_packet(shaft, keys, places, count);
  }

  /// Rays that meet a clear solid are left for later.
  [[gnu::noinline, gnu::flatten]] void sample_packet(const Shaft& shaft, const Packet<int>& keys,
                                                     const Packet<Vec2>& places, int count) {
    Packet<Vec3> directions;
    Packet<double> distances;
    view_.find_offsets(places, count, directions);
    for_each_lane(count, [&, point = point_, lamp = Light{.position = light_.position}](int lane) {
      const LightRay ray = ray_to_light(lamp, point, directions[lane]);
      directions.set(lane, ray.direction);
      distances.set(lane, ray.distance);
    });
    Packet<Hit> hits;
    tracer_.find_blockers(shaft, directions, distances, count, hits);
    for (int lane = 0; lane < count; ++lane) {
      const Solid* const blocker = hits.solids[lane];
      if (blocker == nullptr || blocker->opaque) remember(keys[lane], blocker == nullptr ? color_ : Rgb(0));
    }
  }

  SDL_KERNEL Rgb mean_of_all() {
    const LightArea& area = light_.area;
    float rows[limits::area_light_side], columns[limits::area_light_side];
    std::fill_n(rows, area.first_count, 0);
    std::fill_n(columns, area.second_count, 0);
    add_line_weights(0, area.first_count - 1, 1, rows);
    add_line_weights(0, area.second_count - 1, 1, columns);
    Rgb sum(0);
    for (int i = 0; i < area.first_count; ++i) {
      Rgb of_row(0);
      for (int j = 0; j < area.second_count; ++j) of_row += columns[j] * sample({i, j});
      sum += rows[i] * of_row;
    }
    return sum;
  }

  SDL_KERNEL Rgb mean_of(const AreaCell& cell) {
    const Rgb a = sample(cell.corner(0));
    const Rgb b = sample(cell.corner(1));
    const Rgb c = sample(cell.corner(2));
    const Rgb d = sample(cell.corner(3));
    if (!cell.is_divisible() || (cell.depth >= light_.area.adaptive && !corners_differ(a, b, c, d)))
      return (a + b + c + d) * 0.25F;
    Rgb sum(0);
    for (int index = 0; index < 4; ++index) sum += mean_of(cell.quarter(index));
    return 0.25F * sum;
  }

  ShadingContext& context_;
  ShadowTracer& tracer_;
  const Light& light_;
  const AreaView& view_;
  Vec3 point_;
  Rgb color_;
  std::uint64_t seed_;
  int keys_[remembered];
  Rgb values_[remembered];
};

/// The receiver's own solid, if it is convex and the whole shaft points away from it.
SDL_KERNEL const Solid* left_for_good(const Receiver& receiver, const Shaft& shaft) {
  const Vec3& outward = receiver.from.outward;
  const double spread =
      std::abs(dot(outward, shaft.first_reach)) + std::abs(dot(outward, shaft.second_reach));
  return dot(outward, shaft.centre - shaft.apex) > spread ? receiver.from.solid : nullptr;
}

SDL_KERNEL [[gnu::noinline]] Rgb shadowed_from_area(ShadingContext& context, const Light& light,
                                                    const Receiver& receiver, const LightRay& ray,
                                                    const Rgb& color) {
  ShadowTracer tracer(context, light, receiver);
  if (receiver.rough)
    return color *
           tracer.transmission(ray_to_any_point(light, receiver.point, ray.direction, context.random));
  const AreaView view(light.area, ray.direction);
  const auto sampled = [&](const Shaft* shaft) __attribute__((noinline)) {
    return AreaSampler(context, tracer, light, view, receiver.point, color).mean(shaft);
  };
  if (light.parallel || light.projected_through != nullptr) return sampled(nullptr);

  const Shaft shaft{receiver.point, light.position, view.first_reach(), view.second_reach()};
  const ShaftSolids in_shaft(context.scene.solids, shaft, ray_kind::shadow, left_for_good(receiver, shaft));
  if (in_shaft.complete()) {
    if (in_shaft.solids().empty() && !light.media_attenuation) return color;
    tracer.confine_to(in_shaft);
    if (tracer.one_solid_fills(shaft)) return Rgb(0);
  }
  return sampled(&shaft);
}

SDL_KERNEL [[gnu::flatten]] Rgb transmission_from_point(ShadingContext& context, const Light& light,
                                                        const Receiver& receiver, const LightRay& ray,
                                                        const Shortlist* shortlist) {
  ShadowTracer tracer(context, light, receiver);
  if (shortlist != nullptr) tracer.confine_to(*shortlist);
  return tracer.transmission(ray);
}

}  // namespace

[[gnu::noinline, gnu::flatten]] void cast_together(ShadingContext& context, const Light& light,
                                                   const Receivers<packet_size>& receivers,
                                                   const LightRays<packet_size>& ways, const BoxSweep& sweep,
                                                   Packet<Rgb>& colors, int number) {
  const int count = receivers.count;
  ClearShadows::Rays<packet_size> rays;
  Packet<Hit> blockers;
  const int cast = count_lanes(count, [&, &clearances = receivers.clearances](int lane) {
    const double start = shadow_ray_start(clearances[lane]);
    const double end = shadow_ray_end(ways.distances[lane]);
    const bool counts = (sum_of_magnitudes(colors[lane]) != 0) & (start < end);
    rays.starts.set(lane, start);
    rays.ends.set(lane, counts ? end : -infinity);
    blockers.t.set(lane, rays.ends[lane]);
    blockers.solids.set(lane, nullptr);
    return counts;
  });
  count_rays(Activity::Shadow, cast);
  Packet<const Solid*> left_behind;
  if (receivers.convex != nullptr) receivers.convex->find_left_behind(ways.directions, left_behind);
  intersect(context.scene.solids,
            {count, receivers.points, ways.directions, rays.starts, receivers.solid,
             receivers.convex != nullptr ? &left_behind : nullptr,
             receivers.convex != nullptr && receivers.solid == nullptr},
            sweep, ray_kind::shadow, Query::AnyOpaque, blockers, context.setup.stop);
  // An opaque hit ends its ray's range altogether.
  const LaneList dimmed =
      LaneList::where(count, [&, beyond = light.media_attenuation ? infinity : 0](int lane) {
        const double t = blockers.t[lane];
        colors.set(lane, pick(t < rays.ends[lane] && t < 0, Rgb(0), colors[lane]));
        return (t > 0) & (t < rays.ends[lane] + beyond);
      });
  if (dimmed.empty()) return;
  rays.count = count;
  rays.origins = receivers.points;
  rays.directions = ways.directions;
  compute(rays.keys, count,
          [&, &randoms = receivers.randoms](int lane) { return derived_key(randoms[lane], number); });
  ClearShadows{context, light, receivers.collects_photons, receivers.rough}.follow(
      rays, blockers, dimmed, receivers.volumes, sweep, colors);
}

Rgb transmission_to(ShadingContext& context, const Light& light, const Receiver& receiver,
                    const LightRay& ray, int number) {
  ShadowTracer tracer(context, light, receiver);
  if (const Shortlist* const shortlist = receiver.patch->toward(light)) tracer.confine_to(*shortlist);
  return tracer.transmission(ray, number);
}

SDL_KERNEL Rgb shadowed(ShadingContext& context, const Light& light, const Receiver& receiver,
                        const LightRay& ray, const Rgb& color) {
  const Features& features = context.setup.features;
  if (!features.shadows) return color;
  const Shortlist* const shortlist = receiver.patch != nullptr ? receiver.patch->toward(light) : nullptr;
  if (light.area.present() && features.area_lights && light.kind != Light::Kind::Shadowless) {
    if (shortlist != nullptr && shortlist->is_clear(nullptr)) return color;
    return shadowed_from_area(context, light, receiver, ray, color);
  }
  if (shortlist != nullptr && shortlist->is_clear(receiver.from.left_behind(ray.direction))) return color;
  return color * transmission_from_point(context, light, receiver, ray, shortlist);
}

template <int N>
SDL_KERNEL void cast_shadows(ShadingContext& context, const Light& light, const Receivers<N>& receivers,
                             const LightRays<N>& rays, Packet<Rgb, N>& colors) {
  const Features& features = context.setup.features;
  if (!features.shadows || (light.kind == Light::Kind::Shadowless && light.projected_through == nullptr))
    return;
  const auto lit = [&] {
    return Lanes<N>::where(receivers.count, [&](int lane) { return sum_of_magnitudes(colors[lane]) != 0; });
  };
  if constexpr (N > 1) {
    const bool is_plain = light.projected_through == nullptr && !context.scene.has_motion;
    const bool has_area = light.area.present() && features.area_lights;
    if (is_plain && !has_area)
      return cast_together(context, light, receivers, rays, receivers.patch->sweep_toward(light), colors);
    if (is_plain && receivers.rough && !light.parallel) {
      LightRays<N> chosen = rays;
      for (const int lane : lit()) {
        chosen.set(lane, context.with_random(receivers.randoms, lane, [&] {
          return ray_to_any_point(light, receivers.points[lane], rays.directions[lane], context.random);
        }));
      }
      return cast_together(context, light, receivers, chosen, receivers.patch->sweep_toward(light), colors);
    }
    if (const Shortlist* solids = receivers.patch->toward(light);
        solids != nullptr && solids->is_clear(nullptr))
      return;
    if (is_plain && !light.parallel && is_cast_point_by_point(light.area, lit().size(), receivers.count))
      return cast_from_area(context, light, receivers, rays, colors);
  }
  for (const int lane : lit()) {
    if (N > 1 && context.stopped()) return;
    colors.set(lane, context.with_random(receivers.randoms, lane, [&] {
      return shadowed(context, light, receivers[lane], rays[lane], colors[lane]);
    }));
  }
}

template void cast_shadows(ShadingContext&, const Light&, const Receivers<1>&, const LightRays<1>&,
                           Packet<Rgb, 1>&);
template void cast_shadows(ShadingContext&, const Light&, const Receivers<packet_size>&,
                           const LightRays<packet_size>&, Packet<Rgb>&);

}  // namespace sdl
