#include "render/classic/media/subsurface.h"
#include "render/classic/radiosity/bounces.h"
#include "render/classic/shader.h"
#include "render/photons/photon_map.h"
#include "render/shading/patch_shadows.h"
#include "render/shading/reflectance.h"
#include "render/shading/shadows.h"

namespace sdl::classic {
namespace {

/// Adds up one light after another.
template <int N>
class Lighting {
 public:
  SDL_KERNEL Lighting(Hits<N>& hits, std::span<const LitLayer<N>> layers, Packet<Rgb, N>& colors)
      : context_(hits.context),
        hits_(hits),
        surfaces_(hits.surfaces),
        count_(surfaces_.count),
        is_rough_(hits.state.bounces > 0),
        collects_photons_(context_.prepass.photons != nullptr &&
                          surfaces_.look.photons.collect != Choice::Off),
        reflectance_{context_.scene,
                     layers,
                     surfaces_.directions,
                     count_,
                     surfaces_.look.double_illuminate,
                     !is_rough_ && context_.setup.features.subsurface && context_.scene.settings.subsurface},
        colors_(colors) {}

  /// `patch`, which packets need, holds the points.
  SDL_KERNEL void add_all(PatchShadows* patch) {
    for (const Light& light : context_.scene.lights_on(surfaces_.look)) add_light(light, patch);
    if (reflectance_.has_subsurface) add_light_through_body();
    if (collects_photons_) add_photons();
  }

 private:
  SDL_KERNEL void add_light(const Light& light, PatchShadows* patch) {
    const Doing<Activity::Lighting> doing(light.site);
    LightRays<N> rays;
    rays.aim(light, surfaces_.points, count_);
    Packet<float, N> reaches;  // 0 where the light cannot matter.
    Packet<Rgb, N> reflected;
    if (light.area.illuminates && light.area.present() && !is_rough_ && context_.setup.features.area_lights) {
      fill(reaches, count_, 1);
      find_mean_over_area(light, rays.directions, reflected);
    } else {
      if (!rays.find_reaches(light, surfaces_.points, count_, reaches)) return;
      reflectance_.find(rays.directions, reaches, !is_rough_ && light.kind != Light::Kind::Shadowless,
                        hits_.randoms, reflected);
    }
    Packet<Rgb, N> arriving;
    const int lit = count_lanes(count_, [&, color = light.color](int lane) {
      const float full = reaches[lane];
      const float reach = sum_of_magnitudes(reflected[lane]) == 0 ? 0 : full;
      arriving.set(lane, color * reach);
      return reach != 0;
    });
    if (lit == 0) return;
    cast_shadows<N>(context_, light,
                    {count_, surfaces_.points, surfaces_.times, surfaces_.clearances, hits_.randoms,
                     *hits_.state.volumes, surfaces_.only_solid(),
                     surfaces_.solid.convex ? &surfaces_ : nullptr, collects_photons_, is_rough_, patch},
                    rays, arriving);
    compute(colors_, count_,
            [&, &sums = colors_](int lane) { return sums[lane] + reflected[lane] * arriving[lane]; });
  }

  /// For `area_illumination`.
  SDL_KERNEL [[gnu::noinline, gnu::flatten]] void find_mean_over_area(const Light& light,
                                                                      const Packet<Vec3, N>& to_centre,
                                                                      Packet<Rgb, N>& means) {
    const LightArea& area = light.area;
    std::optional<AreaView> views[N];
    for (int lane = 0; lane < count_; ++lane) views[lane].emplace(area, to_centre[lane]);
    const int points = area.first_count * area.second_count;
    fill(means, count_, Rgb(0));
    for (int index = 0; index < points && !context_.stopped(); ++index) {
      const Vec2 place = glm::ivec2(index / area.second_count, index % area.second_count);
      Packet<Vec3, N> toward;
      Packet<float, N> reaches;
      for (int lane = 0; lane < count_; ++lane) {
        const auto draw = [&] { return context_.random.uniform_pair() - 0.5; };
        const Vec2 jitter = area.jitter ? context_.with_random(hits_.randoms, lane, draw) : Vec2(0);
        const LightRay ray = ray_to_light(light, surfaces_.points[lane], views[lane]->offset(place + jitter));
        toward.set(lane, ray.direction);
        reaches.set(lane, light_reach(light, surfaces_.points[lane], ray));
      }
      Packet<Rgb, N> reflected;
      reflectance_.find(toward, reaches, true, hits_.randoms, reflected);
      compute(means, count_, [&](int lane) { return means[lane] + reflected[lane] * reaches[lane]; });
    }
    compute(means, count_, [&](int lane) { return means[lane] / static_cast<float>(points); });
  }

  SDL_KERNEL [[gnu::noinline]] void add_light_through_body() {
    for (const LitLayer<N>& layer : reflectance_.layers) {
      for (int lane = 0; layer.finish->subsurface && lane < count_; ++lane) {
        const Rgb albedo = layer.body_color(lane) * layer.finish->diffuse;
        if (is_black(albedo)) continue;
        const Ray inward{surfaces_.points[lane], -surfaces_.face_normals[lane], surfaces_.times[lane]};
        colors_.set(lane, colors_[lane] + albedo * context_.with_random(hits_.randoms, lane, [&] {
          return light_through_body(context_, surfaces_.look, inward, layer.finish->translucency,
                                    surfaces_.departure(lane, *hits_.state.volumes), hits_.weights[lane]);
        }));
      }
    }
  }

  /// Each nearby photon shines like a light. Those of one hit fill the lanes.
  SDL_KERNEL [[gnu::noinline, gnu::flatten]] void add_photons() {
    const PhotonMap& map = context_.prepass.photons->surfaces;
    Gathering gathering;
    for (int lane = 0; lane < count_; ++lane) {
      map.gather(surfaces_.points[lane], is_rough_, gathering);
      if (gathering.count == 0) continue;
      const int width = std::min(N, gathering.count);
      LitLayer<N> layers[Layers<N>::capacity];
      Packet<Vec3, N> views;
      Reflectance<N> here{
          context_.scene, spread_over_lanes(lane, width, layers), views,
          width,          reflectance_.double_illuminate,         reflectance_.has_subsurface};
      fill(views, width, surfaces_.directions[lane]);
      const Vec3f normal(surfaces_.normals()[lane]);
      Rgb sum(0);
      for (int first = 0; first < gathering.count; first += N) {
        here.count = std::min(N, gathering.count - first);
        Packet<Vec3, N> toward;
        Packet<float, N> reaches;
        Packet<std::uint64_t, N> randoms;
        Packet<std::uint32_t, N> low_bits;
        Packet<std::uint32_t, N> high_bits;
        for (int i = 0; i < here.count; ++i) {
          const Photon photon = map.photon(gathering.indices[first + i]);
          low_bits.set(i, photon.bits[0]);
          high_bits.set(i, photon.bits[1]);
        }
        for_each_lane(here.count, [&, normal](int i) {
          const Vec3f direction = Photon::direction_in(high_bits[i]);
          toward.set(i, direction);
          reaches.set(i, per_cosine(direction, normal));
        });
        compute(randoms, here.count, [first, key = hits_.keys[lane]](int i) {
          return derived_key(key, key_for::photon + first + i);
        });
        Packet<Rgb, N> reflected;
        here.find(toward, reaches, !is_rough_, randoms, reflected);
        compute(reflected, here.count, [&](int i) {
          return Photon::power_in(low_bits[i], high_bits[i]) * reaches[i] * reflected[i];
        });
        for (int i = 0; i < here.count; ++i) sum += reflected[i];
      }
      colors_.set(lane, colors_[lane] + sum / gathering.area());
    }
  }

  /// Copies the layers that show in one lane to all the lanes of others.
  SDL_KERNEL std::span<const LitLayer<N>> spread_over_lanes(int lane, LaneCount<N> width,
                                                            LitLayer<N>* copies) const {
    if (N == 1) return reflectance_.layers;
    std::size_t size = 0;
    for (const LitLayer<N>& layer : reflectance_.layers) {
      if (is_black(layer.showing[lane])) continue;
      LitLayer<N>& copy = copies[size++];
      copy.finish = layer.finish;
      copy.normals = &copy.bumped_normals;
      fill(copy.bumped_normals, width, (*layer.normals)[lane]);
      fill(copy.pigments, width, layer.pigments[lane]);
      fill(copy.showing, width, layer.showing[lane]);
      fill(copy.opacities, width, layer.opacities[lane]);
      if (layer.finish->use_alpha) fill(copy.alphas, width, layer.alphas[lane]);
      if (layer.finish->fresnel != 0) copy.eta = layer.eta;
      if (layer.finish->irid.amount != 0) fill(copy.film_thicknesses, width, layer.film_thicknesses[lane]);
      if (layer.finish->principled != nullptr) fill(copy.principled, width, layer.principled[lane]);
    }
    return {copies, size};
  }

  ClassicContext& context_;
  Hits<N>& hits_;
  const Surfaces<N>& surfaces_;
  const LaneCount<N> count_;
  const bool is_rough_;  ///< Seen by a radiosity ray, which is one of many.
  const bool collects_photons_;
  const Reflectance<N> reflectance_;
  Packet<Rgb, N>& colors_;
};

}  // namespace

template <int N>
SDL_KERNEL [[gnu::flatten]] void add_local_light(Hits<N>& hits, std::span<const LitLayer<N>> layers) {
  ClassicContext& context = hits.context;
  const GlobalSettings& settings = context.scene.settings;
  const LaneCount<N> count = hits.surfaces.count;
  const bool has_lights = context.setup.features.lights;
  const bool has_radiosity = context.prepass.irradiance != nullptr;
  Packet<Rgb, N> colors;
  fill(colors, count, Rgb(0));
  if (has_radiosity) add_bounced_light(hits, layers, colors);
  if (context.survey != nullptr) return;

  const Rgb ambient_light = has_radiosity && !settings.old_version ? Rgb(0) : settings.ambient_light;
  for (const LitLayer<N>& layer : layers) {
    const Rgb glow = has_lights ? layer.finish->ambient * ambient_light + layer.finish->emission : Rgb(1);
    compute(colors, count, [&, glow](int lane) { return colors[lane] + layer.body_color(lane) * glow; });
    if (layer.finish->principled == nullptr || has_radiosity || !has_lights) continue;
    for (int lane = 0; lane < count; ++lane) {
      const Rgb sky = ambient_light * context.prepass.sky.on((*layer.normals)[lane]);
      colors.set(lane, colors[lane] + layer.share(lane) * layer.principled[lane].simplified().matte * sky);
    }
  }
  if (has_lights) {
    PatchShadows patch(context.scene, box_around(hits.surfaces.points, count));
    Lighting<N>(hits, layers, colors).add_all(N > 1 ? &patch : context.patch);
  }
  hits.add(colors);
}

template void add_local_light(Hits<1>&, std::span<const LitLayer<1>>);
template void add_local_light(Hits<packet_size>&, std::span<const LitLayer<packet_size>>);

}  // namespace sdl::classic
