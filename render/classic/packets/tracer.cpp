#include "render/classic/packets/tracer.h"

#include "render/atmosphere.h"
#include "render/classic/layers.h"
#include "render/classic/packets/lighting.h"
#include "render/classic/patch_shadows.h"
#include "render/classic/tracer.h"
#include "render/optics.h"

namespace sdl::classic {
namespace {

/// Each surface that a packet crosses takes about 100 KB of stack.
constexpr int most_packet_crossings = 24;

/// `Shader`, for the rays that hit one solid.
class PacketShader {
 public:
  PacketShader(Context& context, const Surfaces& surfaces, Packet<Pixel>& pixels)
      : context_(context),
        surfaces_(surfaces),
        count_(surfaces.count),
        layers_(context.shared, surfaces),
        pixels_(pixels) {}

  /// False, with nothing changed, if the surface is beyond packets.
  [[gnu::flatten]] bool shade() {
    if (!layers_.find()) return false;
    const Volumes& volumes = *surfaces_.lineage.from.volumes;
    if (layers_.transmissions.count > 0) {
      beyond_ = volumes;
      beyond_.toggle(surfaces_.look.volume);
      context_.shared.limits.check(beyond_);
      if (Boundary(volumes, beyond_).disperses()) return false;
    }
    find_local_colors(context_, surfaces_, layers_.lit.all(), pixels_.colors);
    fill(pixels_.transparencies, count_, 0);
    if (!may_go_on(context_, surfaces_.lineage)) return true;
    for (const BranchPacket& branch : layers_.transmissions.all()) transmit(branch);
    for (const BranchPacket& branch : layers_.reflections.all()) reflect(branch);
    return true;
  }

 private:
  /// Traces the lanes that have enough of `weights`. The others see nothing.
  [[gnu::noinline, gnu::flatten]] void follow(const Packet<Vec3>& directions, const Packet<float>& weights,
                                              const Lineage& lineage, Packet<Pixel>& seen) {
    Packet<float> inherited;
    compute(inherited, count_, [&, &own = surfaces_.weights](int lane) { return own[lane] * weights[lane]; });
    const LaneList lanes =
        LaneList::where(count_, [&, least = context_.scene.settings.adc_bailout](int lane) {
          const float own = weights[lane];
          const float all = inherited[lane];
          return (own > 0) & (all >= least);
        });
    if (lanes.size() < count_) fill(seen, count_, {});
    if (lanes.empty()) return;

    Rays rays;
    rays.count = lanes.size();
    rays.lineage = lineage;
    rays.lineage.from.solid = &surfaces_.solid;
    ++rays.lineage.crossings;
    lanes.gather(surfaces_.points, rays.origins);
    lanes.gather(directions, rays.directions);
    lanes.gather(surfaces_.clearances, rays.clearances);
    if (rays.leave_convex_solid()) lanes.gather(surfaces_.outward, rays.outward);
    lanes.gather(inherited, rays.weights);
    lanes.gather(surfaces_.randoms, rays.randoms);
    Packet<Pixel> found;
    trace(context_, rays, found);
    lanes.scatter(found, seen);
  }

  void see_mirrored(const Packet<Vec3>& normals, const Packet<float>& weights, Packet<Pixel>& seen) {
    const Packet<Vec3>& limits = surfaces_.solid.opaque ? surfaces_.face_normals : surfaces_.normals();
    Packet<Vec3> directions;
    compute(directions, count_, [&, &ways = surfaces_.directions](int lane) {
      return reflection_direction(ways[lane], normals[lane], limits[lane]);
    });
    Lineage next = surfaces_.lineage;
    next.reflect();
    follow(directions, weights, next, seen);
  }

  [[gnu::noinline, gnu::flatten]] void reflect(const BranchPacket& branch) {
    Packet<float> weights;
    compute(weights, count_, [&](int lane) {
      const float weight = branch.weights[lane];
      return sum_of_magnitudes(branch.factors[lane]) == 0 ? 0 : weight;
    });
    Packet<Pixel> seen;
    see_mirrored(*branch.normals, weights, seen);
    for (int lane = 0; branch.exponent != 1 && lane < count_; ++lane)
      seen.colors.set(lane, pow(glm::max(seen.colors[lane], 0.0F), Rgb(1 / branch.exponent)));
    compute(pixels_.colors, count_, [&, &sums = pixels_.colors](int lane) {
      return sums[lane] + branch.factors[lane] * seen.colors[lane];
    });
  }

  [[gnu::noinline, gnu::flatten]] void transmit(const BranchPacket& branch) {
    const Volumes& volumes = *surfaces_.lineage.from.volumes;
    const Volume* const volume = surfaces_.look.volume;
    Packet<Rgb> fades;
    fill(fades, count_, Rgb(1));
    if (volumes.holds(volume) && volume->interior->fade_distance != 0) {
      for (int lane = 0; lane < count_; ++lane)
        fades.set(lane, interior_fade(*volume->interior, surfaces_.hits.t[lane]));
    }

    Lineage next = surfaces_.lineage;
    next.from.volumes = &beyond_;
    Packet<Pixel> seen;
    if (const Boundary boundary(volumes, beyond_); boundary.bends()) {
      Packet<Vec3> directions;
      Packet<float> passing;
      Packet<float> trapped;
      for_each_lane(count_, [&, &ways = surfaces_.directions, &normals = *branch.normals](int lane) {
        const Refraction bent = refraction(ways[lane], normals[lane], boundary.ior_ratio);
        const float weight = branch.weights[lane];
        directions.set(lane, bent.direction);
        passing.set(lane, bent.passes ? weight : 0);
        trapped.set(lane, bent.passes ? 0 : weight);
      });
      ++next.level;
      follow(directions, passing, next, seen);
      if (count_lanes(count_, [&](int lane) { return trapped[lane] > 0; }) > 0)
        reflect_totally(branch, trapped, fades);
    } else {
      follow(surfaces_.directions, branch.weights, next, seen);
    }
    compute(pixels_, count_, [&, &sums = pixels_](int lane) {
      return Pixel{sums.colors[lane] + branch.factors[lane] * fades[lane] * seen.colors[lane],
                   sums.transparencies[lane] +
                       seen.transparencies[lane] * grey(fades[lane]) * branch.clear_shares[lane]};
    });
  }

  void reflect_totally(const BranchPacket& branch, const Packet<float>& weights, const Packet<Rgb>& fades) {
    Packet<Pixel> seen;
    see_mirrored(*branch.normals, weights, seen);
    for (const int lane : LaneList::where(count_, [&](int lane) { return weights[lane] > 0; })) {
      pixels_.colors.set(
          lane, pixels_.colors[lane] + branch.total_reflections[lane] * fades[lane] * seen.colors[lane]);
      for (BranchPacket& ordinary : layers_.reflections.all()) {
        if ((*ordinary.normals)[lane] == (*branch.normals)[lane]) ordinary.factors.set(lane, Rgb(0));
      }
    }
  }

  Context& context_;
  const Surfaces& surfaces_;
  const int count_;
  LayerPackets layers_;
  Volumes beyond_;
  Packet<Pixel>& pixels_;
};

/// Finds the rays' hits, and shades them solid by solid.
class PacketTracer {
 public:
  PacketTracer(Context& context, const Rays& rays, Packet<Pixel>& pixels)
      : context_(context), rays_(rays), count_(rays.count), pixels_(pixels) {}

  [[gnu::flatten]] void trace() {
    find_hits();
    LaneList left_over;
    const auto share_solid = [&](int lane, int first) { return hits_.solids[lane] == hits_.solids[first]; };
    for_each_group(count_, share_solid, [&](const LaneList& lanes) {
      if (lanes.size() >= fewest_lanes && shade_together(hits_.solids[lanes[0]], lanes)) return;
      for (const int lane : lanes) left_over.add(lane);
    });
    if (!left_over.empty()) shade_singly(left_over);
  }

 private:
  void find_hits() {
    const Box3 directions = box_around(rays_.directions, count_);
    const BoxSweep sweep{box_around(rays_.origins, count_), directions.min, directions.max};
    fill(hits_, count_, {});
    intersect(context_.scene.solids, rays_.packet(), sweep, rays_.lineage.kinds, Query::Nearest, hits_,
              context_.shared.stop);
    compute(points_, count_, [&, &rays = rays_](int lane) { return rays[lane].at(hits_.t[lane]); });
  }

  [[gnu::noinline, gnu::flatten]] bool shade_together(const Solid* solid, const LaneList& lanes) {
    Packet<Pixel> some;
    Packet<Pixel>& shaded = lanes.size() == count_ ? pixels_ : some;
    if (solid == nullptr) {
      Packet<Vec3> directions;
      lanes.gather(rays_.directions, directions);
      find_sky_colors(context_.scene, directions, lanes.size(), shows_alpha(context_, rays_.lineage), shaded);
    } else {
      if (!LayerPackets::cover(*solid->appearance) || !packets_can_light(context_.shared, *solid->appearance))
        return false;
      const Surfaces surfaces(rays_, hits_, points_, lanes);
      if (!PacketShader(context_, surfaces, shaded).shade()) return false;
    }
    if (&shaded == &some) lanes.scatter(some, pixels_);
    if (has_air(context_.scene, *rays_.lineage.from.volumes)) add_air(lanes);
    return true;
  }

  [[gnu::noinline]] void add_air(const LaneList& lanes) {
    if (!has_more_than_fog(context_.scene, *rays_.lineage.from.volumes)) {
      for (const int lane : lanes) {
        Pixel pixel = pixels_[lane];
        fog_veil(context_.scene, rays_[lane], hits_[lane] ? hits_.t[lane] : endless_ray).apply(pixel);
        pixels_.set(lane, pixel);
      }
      return;
    }
    for (const int lane : lanes) {
      pixels_.set(lane, with_random(context_, rays_.randoms[lane], [&] {
                    return through_air(context_, rays_[lane], hits_[lane], rays_.lineage_of(lane),
                                       pixels_[lane]);
                  }));
    }
  }

  [[gnu::noinline]] void shade_singly(const LaneList& lanes) {
    Box3 around;
    for (const int lane : lanes) {
      if (hits_.solids[lane] != nullptr) around.add(points_[lane]);
    }
    PatchShadows patch(context_.scene, around);
    if (rays_.lineage.crossings == 0) context_.patch = &patch;
    for (const int lane : lanes) {
      pixels_.set(lane, with_random(context_, rays_.randoms[lane], [&] {
                    return context_.stopped()
                               ? Pixel{}
                               : shade(context_, rays_[lane], hits_[lane], rays_.lineage_of(lane));
                  }));
    }
    context_.patch = nullptr;
  }

  Context& context_;
  const Rays& rays_;
  const int count_;
  Packet<Pixel>& pixels_;
  Packet<Hit> hits_;
  Packet<Vec3> points_;
};

}  // namespace

[[gnu::noinline]] void trace(Context& context, const Rays& rays, Packet<Pixel>& pixels) {
  if (rays.count >= fewest_lanes && rays.lineage.crossings <= most_packet_crossings)
    return PacketTracer(context, rays, pixels).trace();
  for (int lane = 0; lane < rays.count; ++lane) {
    pixels.set(lane, with_random(context, rays.randoms[lane],
                                 [&] { return trace(context, rays[lane], rays.lineage_of(lane)); }));
  }
}

}  // namespace sdl::classic
