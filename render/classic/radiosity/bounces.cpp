#include "render/classic/radiosity/bounces.h"

#include "core/math/sampling.h"
#include "render/classic/radiosity/irradiance.h"

namespace sdl::classic {
namespace {

/// Summed weights of the records that the survey asks for everywhere, and that shading can do with.
constexpr float ample_weight = 0.9F;
constexpr float least_weight = 0.02F;

/// The light that falls on one side of some hits.
template <int N>
class BouncedLight {
 public:
  /// `albedos` include the scene's `brightness`. `side` is 1 for the one that is seen, and -1 for the other.
  SDL_KERNEL BouncedLight(Hits<N>& hits, const Packet<Rgb, N>& albedos, const Packet<Vec3, N>& lit_normals,
                          double side)
      : hits_(hits), surfaces_(hits.surfaces), albedos_(albedos), lit_normals_(lit_normals), side_(side) {}

  /// Past the first bounce, each hit sends on at most one ray.
  SDL_KERNEL void continue_paths(const Lanes<N>& lanes) {
    Lanes<N> survivors;
    clear();
    for (const int lane : lanes) {
      Random random = Random::at(hits_.randoms[lane]);
      const float survival = std::min(1.0F, 1.5F * max_component(abs(albedos_[lane])));
      if (random.uniform() < survival) {
        const Frame frame = Frame::around(side_ * lit_normals_[lane]);
        aim(lane, normalize(frame.to_world(square_to_cosine_hemisphere(random.uniform_pair()))),
            1 / survival);
        survivors.add(lane);
      }
      hits_.randoms.set(lane, random.state());
    }
    spawn(survivors, hits_.state.wavelength, hits_.weights, 0);
  }

  SDL_KERNEL void look_up(const Lanes<N>& lanes, Packet<Rgb, N>& colors) {
    const ClassicContext& context = hits_.context;
    LitPoints<N> at;
    at.count = surfaces_.count;
    for_each_lane(at.count, [&, side = side_, &normals = surfaces_.normals(), &lit = lit_normals_,
                             &points = surfaces_.points](int lane) {
      at.points.set(lane, points[lane]);
      at.normals.set(lane, side * normals[lane]);
      at.lit_normals.set(lane, side * lit[lane]);
    });
    RecordBlends<N> blends;
    blend_records(*context.prepass.irradiance, at, blends);
    if (context.survey != nullptr) return note_sites(lanes, blends.weights);
    Lanes<N> slivers;
    for (const int lane : lanes) {
      if (blends.weights[lane] > 1e-4F) {
        colors.set(lane, colors[lane] + albedos_[lane] * blends.sums[lane] * (1 / blends.weights[lane]));
      } else {
        slivers.add(lane);
      }
    }
    if (!slivers.empty()) gather_now(slivers);
  }

 private:
  SDL_KERNEL [[gnu::noinline]] void note_sites(const Lanes<N>& lanes, const Packet<float, N>& known) const {
    for (const int lane : lanes) {
      // What is seen only faintly, in a reflection, needs no smoothness.
      const bool is_faint = !(hits_.weights[lane] * max_component(abs(albedos_[lane])) > 0.1F);
      if (known[lane] >= (is_faint ? least_weight : ample_weight)) continue;
      hits_.context.survey->add(
          {surfaces_.points[lane], side_ * surfaces_.normals()[lane], side_ * surfaces_.face_normals[lane],
           surfaces_.times[lane], surfaces_.departure(lane, *hits_.state.volumes)},
          derived_key(hits_.keys[lane], key_for::bounce + (side_ < 0 ? 1 : 0)));
    }
  }

  /// For what the survey missed.
  SDL_KERNEL [[gnu::noinline]] void gather_now(const Lanes<N>& lanes) {
    constexpr float most_rays = 48;
    Packet<float, N> ones;
    fill(ones, surfaces_.count, 1);
    clear();
    for (int index = 0; index < most_rays; ++index) {
      Lanes<N> gathering;
      for (const int lane : lanes) {
        const int rays =
            static_cast<int>(std::fmin(std::fmax(most_rays * hits_.weights[lane], 4.0F), most_rays));
        if (index >= rays) continue;
        const Vec2 shift = Random(hits_.keys[lane]).uniform_pair();
        aim(lane, gather_direction(Frame::around(side_ * surfaces_.normals()[lane]), index, rays, shift),
            1 / static_cast<float>(rays));
        gathering.add(lane);
      }
      spawn(gathering, Wavelength::middle(), ones, index);
    }
  }

  SDL_KERNEL void clear() {
    fill(directions_, surfaces_.count, Vec3(0));
    fill(factors_, surfaces_.count, {});
  }

  SDL_KERNEL void aim(int lane, const Vec3& direction, float share) {
    directions_.set(lane, above_face(direction, side_ * surfaces_.face_normals[lane]));
    factors_.set(lane, {albedos_[lane] * share, 0});
  }

  SDL_KERNEL void spawn(const Lanes<N>& lanes, Wavelength wavelength, const Packet<float, N>& weights,
                        int index) const {
    if (lanes.empty()) return;
    const RadiositySettings& settings = *hits_.context.scene.settings.radiosity;
    const bool is_linear = !(settings.max_sample > 0) && settings.gray_threshold == 0;
    const std::optional<float> join = is_linear ? std::nullopt : std::optional(Join::radiosity_sample);
    const std::uint64_t key = key_for::bounce + 2 * index + (side_ < 0 ? 1 : 0);
    hits_.spawn({lanes, directions_, factors_, weights, key, join}, [&](RayState& state) {
      state.kinds = ray_kind::radiosity;
      state.counted_as = Activity::Diffuse;
      state.wavelength = wavelength;
      state.level = 1;
      ++state.bounces;
    });
  }

  Hits<N>& hits_;
  const Surfaces<N>& surfaces_;
  const Packet<Rgb, N>& albedos_;
  const Packet<Vec3, N>& lit_normals_;
  const double side_;
  Packet<Vec3, N> directions_;
  Packet<Pixel, N> factors_;
};

}  // namespace

template <int N>
SDL_KERNEL [[gnu::flatten]] void add_bounced_light(Hits<N>& hits, std::span<const LitLayer<N>> layers,
                                                   Packet<Rgb, N>& colors) {
  const RadiositySettings& settings = *hits.context.scene.settings.radiosity;
  if (hits.state.bounces >= settings.recursion_limit) return;
  const LaneCount<N> count = hits.surfaces.count;
  Packet<Vec3, N> top_normals;
  for (int lane = 0; settings.normal && lane < count; ++lane) {
    const auto shows = [&](const LitLayer<N>& layer) { return !is_black(layer.showing[lane]); };
    const auto top = std::find_if(layers.begin(), layers.end() - 1, shows);
    top_normals.set(lane, (*top->normals)[lane]);
  }
  for (const double side : {1.0, -1.0}) {
    Packet<Rgb, N> albedos;
    fill(albedos, count, Rgb(0));
    for (const LitLayer<N>& layer : layers) {
      // The mean of cos^brilliance over the hemisphere, relative to that of the cosine.
      const float narrowing = settings.brilliance ? 2 / (std::max(layer.finish->brilliance, 0.0F) + 1) : 1;
      const float diffuse = narrowing * (side > 0 ? layer.finish->diffuse : layer.finish->diffuse_back);
      if (diffuse != 0)
        compute(albedos, count,
                [&, diffuse](int lane) { return albedos[lane] + layer.body_color(lane) * diffuse; });
      for (int lane = 0; layer.finish->principled != nullptr && side > 0 && lane < count; ++lane)
        albedos.set(lane, albedos[lane] + layer.share(lane) * layer.principled[lane].simplified().matte);
    }
    const auto lanes = Lanes<N>::where(
        count, [&](int lane) { return max_component(abs(albedos[lane])) * hits.weights[lane] >= 1e-3F; });
    if (lanes.empty()) continue;
    compute(albedos, count,
            [&, brightness = settings.brightness](int lane) { return albedos[lane] * brightness; });
    BouncedLight<N> light(hits, albedos, settings.normal ? top_normals : hits.surfaces.normals(), side);
    hits.state.bounces > 0 ? light.continue_paths(lanes) : light.look_up(lanes, colors);
  }
}

template void add_bounced_light(Hits<1>&, std::span<const LitLayer<1>>, Packet<Rgb, 1>&);
template void add_bounced_light(Hits<packet_size>&, std::span<const LitLayer<packet_size>>, Packet<Rgb>&);

}  // namespace sdl::classic
