#include "render/classic/packets/lighting.h"

#include "render/classic/patch_shadows.h"
#include "render/classic/shadows.h"
#include "render/optics.h"

namespace sdl::classic {
namespace {

/// Adds up one light after another.
class PacketLighting {
 public:
  PacketLighting(Context& context, const Surfaces& surfaces, std::span<const LayerPacket> layers)
      : context_(context),
        surfaces_(surfaces),
        layers_(layers),
        count_(surfaces.count),
        patch_(context.scene, box_around(surfaces.points, surfaces.count)) {}

  [[gnu::flatten]] void add_light(const Light& light, Packet<Rgb>& colors) {
    aim_at(light);
    if (count_lanes(count_, [&](int lane) { return reaches_[lane] != 0; }) == 0) return;
    fill(reflected_, count_, Rgb(0));
    for (const LayerPacket& layer : layers_) add_response(layer, light.kind != Light::Kind::Shadowless);
    compute(reaches_, count_, [&](int lane) {
      const float reach = reaches_[lane];
      return sum_of_magnitudes(reflected_[lane]) == 0 ? 0 : reach;
    });
    if (count_lanes(count_, [&](int lane) { return reaches_[lane] != 0; }) == 0) return;
    Packet<Rgb> arriving;
    compute(arriving, count_, [&, color = light.color](int lane) { return color * reaches_[lane]; });
    cast_shadows(light, arriving);
    compute(colors, count_, [&](int lane) { return colors[lane] + reflected_[lane] * arriving[lane]; });
  }

 private:
  void aim_at(const Light& light) {
    const auto aim = [&](const Light own) {
      for_each_lane(count_, [&, &points = surfaces_.points](int lane) {
        const LightRay ray = ray_to_light(own, points[lane]);
        toward_.set(lane, ray.direction);
        distances_.set(lane, ray.distance);
      });
    };
    // Each form gets a loop of its own.
    light.parallel ? aim({.parallel = true, .position = light.position, .axis = light.axis})
                   : aim({.position = light.position});
    fill(reaches_, count_, 1);
    if (!has_beam(light) && !(light.fade_power > 0)) return;
    for (int lane = 0; lane < count_; ++lane)
      reaches_.set(lane, light_reach(light, surfaces_.points[lane], {toward_[lane], distances_[lane]}));
  }

  /// As `layer_response` for single rays.
  void add_response(const LayerPacket& layer, bool shines) {
    const Finish& finish = *layer.finish;
    const Packet<Vec3>& normals = *layer.normals;
    Packet<double> cosines;
    Packet<float> amounts;
    Packet<float> in_front;
    for_each_lane(count_, [&, least = surfaces_.look.double_illuminate ? -infinity : 1e-10](int lane) {
      const double cosine = dot(normals[lane], toward_[lane]);
      cosines.set(lane, cosine);
      amounts.set(lane, static_cast<float>(std::abs(cosine)));
      in_front.set(lane, cosine < least ? 0 : 1);
    });
    const int lanes_in_front = count_lanes(count_, [&](int lane) { return in_front[lane] != 0; });
    if (lanes_in_front == 0 && finish.diffuse_back == 0) return;

    if (finish.brilliance == 0) fill(amounts, count_, 1);
    if (finish.brilliance != 1) raise(amounts, count_, finish.brilliance);
    compute(amounts, count_, [&, front = finish.diffuse, back = finish.diffuse_back](int lane) {
      return amounts[lane] * ((in_front[lane] != 0 ? front : back) * layer.opacities[lane]);
    });
    for (int lane = 0; finish.crand > 0 && lane < count_; ++lane) {
      if (reaches_[lane] != 0 && !is_black(layer.showing[lane]) &&
          (in_front[lane] != 0 || finish.diffuse_back != 0))
        amounts.set(lane,
                    amounts[lane] - finish.crand * static_cast<float>(surfaces_.randoms[lane]->uniform()));
    }

    Packet<float> glosses;
    const auto add = [&](auto color_of) {
      compute(reflected_, count_, [&](int lane) {
        return reflected_[lane] + color_of(lane, amounts[lane] * layer.pigments[lane]) * layer.showing[lane];
      });
    };
    if (!shines || !find_glosses(layer, in_front, glosses)) {
      add([](int, const Rgb& body) { return body; });
    } else if (finish.metallic == 0) {
      add([&](int lane, const Rgb& body) { return body + glosses[lane]; });
    } else {
      add([&, metallic = finish.metallic](int lane, const Rgb& body) {
        return body + glosses[lane] * metallic_tint(layer.pigments[lane], metallic, cosines[lane]);
      });
    }
  }

  /// False if no lane has any.
  bool find_glosses(const LayerPacket& layer, const Packet<float>& in_front, Packet<float>& glosses) const {
    const Finish& finish = *layer.finish;
    const Packet<Vec3>& normals = *layer.normals;
    const Packet<Vec3>& views = surfaces_.directions;
    bool any = false;
    const auto add_highlight = [&](float strength, float exponent, auto cosine_at) {
      if (strength == 0) return;
      Packet<double> cosines;
      Packet<float> powers;
      for_each_lane(count_, [&](int lane) {
        const double cosine = cosine_at(lane);
        cosines.set(lane, cosine);
        powers.set(lane, (in_highlight(cosine, exponent) ? static_cast<float>(cosine) : 0) * in_front[lane]);
      });
      if (count_lanes(count_, [&](int lane) { return powers[lane] != 0; }) == 0) return;
      if (exponent > tightest_single_highlight) {
        for (int lane = 0; lane < count_; ++lane)
          powers.set(lane, powers[lane] != 0 ? highlight(cosines[lane], exponent) : 0);
      } else {
        raise(powers, count_, exponent);
      }
      if (!any) fill(glosses, count_, 0);
      any = true;
      compute(glosses, count_, [&](int lane) { return glosses[lane] + strength * powers[lane]; });
    };
    add_highlight(finish.phong, finish.phong_size,
                  [&](int lane) { return dot(mirrored(views[lane], normals[lane]), toward_[lane]); });
    add_highlight(finish.specular, 1 / finish.roughness, [&](int lane) {
      const Vec3 half = toward_[lane] - views[lane];
      return dot(half, normals[lane]) / length(half);
    });
    if (any) compute(glosses, count_, [&](int lane) { return std::max(0.0F, glosses[lane]); });
    return any;
  }

  void cast_shadows(const Light& light, Packet<Rgb>& arriving) {
    const Features& features = context_.shared.features;
    if (!features.shadows || (light.kind == Light::Kind::Shadowless && light.projected_through == nullptr))
      return;
    if (light.area.present() || light.projected_through != nullptr || light.media_attenuation) {
      const Shortlist* const solids = patch_.toward(light);
      if (solids != nullptr && solids->is_clear(nullptr)) return;
      return cast_singly(light, LaneList::where(count_, [&](int lane) { return reaches_[lane] != 0; }),
                         arriving);
    }

    Packet<double> starts;
    Packet<Hit> hits;
    for_each_lane(count_, [&, &clearances = surfaces_.clearances](int lane) {
      const double end = shadow_ray_end(distances_[lane]);
      starts.set(lane, shadow_ray_start(clearances[lane]));
      hits.t.set(lane, reaches_[lane] != 0 ? end : -infinity);
      hits.solids.set(lane, nullptr);
      hits.parts.set(lane, 0);
    });
    intersect(context_.scene.solids, surfaces_.rays_along(toward_, starts), patch_.sweep_toward(light),
              ray_kind::shadow, Query::AnyOpaque, hits, context_.shared.stop);
    LaneList tinted;
    for (const int lane : LaneList::where(count_, [&](int lane) { return hits.solids[lane] != nullptr; }))
      hits.solids[lane]->opaque ? arriving.set(lane, Rgb(0)) : tinted.add(lane);
    cast_singly(light, tinted, arriving);
  }

  [[gnu::noinline]] void cast_singly(const Light& light, const LaneList& lanes, Packet<Rgb>& arriving) {
    Receiver receiver{.from = {surfaces_.lineage.from.volumes, &surfaces_.solid}, .patch = &patch_};
    for (const int lane : lanes) {
      if (context_.stopped()) return;
      receiver.point = surfaces_.points[lane];
      receiver.from.clearance = surfaces_.clearances[lane];
      if (surfaces_.solid.convex) receiver.from.outward = surfaces_.outward[lane];
      arriving.set(
          lane, with_random(context_, surfaces_.randoms[lane], [&] {
            return shadowed(context_, light, receiver, {toward_[lane], distances_[lane]}, arriving[lane]);
          }));
    }
  }

  Context& context_;
  const Surfaces& surfaces_;
  const std::span<const LayerPacket> layers_;
  const int count_;
  PatchShadows patch_;
  Packet<Vec3> toward_;
  Packet<double> distances_;
  Packet<float> reaches_;  ///< 0 where the light cannot matter.
  Packet<Rgb> reflected_;
};

}  // namespace

bool packets_can_light(const Shared& shared, const Appearance& look) {
  const SceneView& scene = shared.scene;
  const std::span<const Light> lights = scene.lights_on(look);
  return shared.features.lights && !scene.settings.radiosity && !scene.settings.subsurface &&
         (shared.photons == nullptr || look.photons.collect == Choice::Off) &&
         std::none_of(lights.begin(), lights.end(),
                      [](const Light& light) { return light.area.illuminates && light.area.present(); });
}

[[gnu::flatten]] void find_local_colors(Context& context, const Surfaces& surfaces,
                                        std::span<const LayerPacket> layers, Packet<Rgb>& colors) {
  const SceneView& scene = context.scene;
  fill(colors, surfaces.count, Rgb(0));
  for (const LayerPacket& layer : layers) {
    const Rgb glow = layer.finish->ambient * scene.settings.ambient_light + layer.finish->emission;
    compute(colors, surfaces.count, [&](int lane) {
      return colors[lane] + layer.showing[lane] * layer.pigments[lane] * layer.opacities[lane] * glow;
    });
  }
  PacketLighting lighting(context, surfaces, layers);
  for (const Light& light : scene.lights_on(surfaces.look)) lighting.add_light(light, colors);
}

}  // namespace sdl::classic
