#include "render/classic/tracer.h"

#include "render/classic/lighting.h"
#include "render/classic/media.h"
#include "render/classic/spectrum.h"
#include "render/optics.h"

namespace sdl::classic {
namespace {

/// Past this many surfaces, a ray that goes straight on is followed in a loop, and takes no more stack.
constexpr int deepest_straight_call = 32;

/// The ray that goes straight on from a hit, for the caller to follow.
struct Onward {
  Pixel share;  ///< What its colour and its transparency are to be multiplied by.
  float weight = 0;
  Departure from;
};

bool is_too_faint(const GlobalSettings& settings, const Lineage& lineage) {
  return lineage.weight < (lineage.bounces > 0 ? settings.radiosity->adc_bailout : settings.adc_bailout);
}

/// Shades one hit, and follows the rays that leave it.
class Shader {
 public:
  Shader(Context& context, const Ray& ray, const Hit& hit, const Lineage& lineage, Onward* onward = nullptr)
      : context_(context),
        onward_(onward),
        surface_(ray, hit),
        lineage_(lineage),
        from_{lineage.from.volumes, hit.solid, clearance(*hit.solid, surface_.info.point, hit.t)} {
    if (hit.solid->convex)
      from_.outward =
          surface_.from_behind != hit.solid->inverted ? -surface_.face_normal : surface_.face_normal;
  }

  Pixel shade() {
    surface_.for_each_stack([this](std::span<const Layer> stack, const TexturePoint& at, float weight) {
      if (!layers_.has_room_for(stack.size())) spill();
      layers_.add_stack(context_.scene, surface_, *from_.volumes, stack, at, weight);
    });
    context_.shared.limits.note_if(layers_.overflowed, LimitLog::Limit::Layers);
    context_.shared.limits.note_if(surface_.blends_too_many, LimitLog::Limit::BlendedTextures);
    return flush_onto(spilled_);
  }

 private:
  [[gnu::noinline]] void spill() { spilled_ = flush_onto(spilled_); }

  /// The sum is a local, since reading a colour whole just after writing its parts stalls the processor.
  [[gnu::always_inline]] Pixel flush_onto(const Pixel& earlier) {
    if (layers_.lit.count == 0) return earlier;
    Rgb color = earlier.color + local_color(context_, surface_, layers_.lit.all(), lineage_, from_);
    float transparency = earlier.transparency;
    if ((layers_.reflections.count > 0 || layers_.transmissions.count > 0) && may_go_on(context_, lineage_)) {
      for (const Branch& branch : layers_.transmissions.all()) {
        const Pixel behind = transmit(branch);
        color += behind.color;
        transparency += behind.transparency;
      }
      for (const Branch& branch : layers_.reflections.all()) color += reflect(branch);
    }
    layers_.clear();
    return {color, transparency};
  }

  Lineage child(float weight) const {
    return {from_,
            lineage_.weight * weight,
            lineage_.kinds,
            lineage_.level,
            static_cast<std::int16_t>(lineage_.crossings + 1),
            lineage_.bounces,
            lineage_.spectral_position,
            lineage_.dispersed};
  }

  Pixel follow(const Vec3& direction, const Lineage& next) {
    if (is_too_faint(context_.scene.settings, next)) return {};
    return trace(context_, {surface_.info.point, direction, surface_.time}, next);
  }

  Rgb mirror_color(const Vec3& normal, Lineage&& next) {
    next.reflect();
    // POV-Ray lets the ray dip under a smoothed face. That shapes the look of glass, but only speckles metal.
    const Vec3& limit = surface_.hit.solid->opaque ? surface_.face_normal : surface_.info.normal;
    return follow(reflection_direction(surface_.info.ray_direction, normal, limit), next).color;
  }

  [[gnu::noinline, gnu::flatten]] Rgb reflect(const Branch& branch) {
    if (is_black(branch.factor)) return Rgb(0);
    Rgb color = mirror_color(branch.normal, child(branch.weight));
    if (branch.exponent != 1) color = pow(glm::max(color, 0.0F), Rgb(1 / branch.exponent));
    return branch.factor * color;
  }

  [[gnu::noinline]] Pixel transmit(const Branch& branch) {
    const Volume* const volume = surface_.look.volume;
    const Rgb fade = from_.volumes->holds(volume) ? interior_fade(*volume->interior, surface_.hit.t) : Rgb(1);
    Volumes beyond = *from_.volumes;
    beyond.toggle(volume);
    context_.shared.limits.check(beyond);
    const Boundary boundary(*from_.volumes, beyond);
    Lineage next = child(branch.weight);
    next.from.volumes = &beyond;

    std::optional<Pixel> behind;
    if (!boundary.bends() && onward_ != nullptr) {
      const Pixel& share = onward_->share;
      *onward_ = {{share.color + branch.factor * fade, share.transparency + grey(fade) * branch.clear_share},
                  std::max(onward_->weight, next.weight),
                  from_};
      return {};
    }
    if (!boundary.bends()) {
      behind = follow(surface_.info.ray_direction, next);
    } else if (boundary.disperses() && !next.dispersed) {
      behind = disperse(branch.normal, boundary, next);
    } else {
      behind = refract(branch.normal, boundary, next);
    }
    if (!behind) return {reflect_totally(branch, fade)};
    return {branch.factor * fade * behind->color, behind->transparency * grey(fade) * branch.clear_share};
  }

  std::optional<Pixel> refract(const Vec3& normal, const Boundary& boundary, Lineage next) {
    const std::optional<Vec3> bent =
        refracted(surface_.info.ray_direction, normal, boundary.ratio_at(next.spectral_position));
    if (!bent) return std::nullopt;
    ++next.level;
    return follow(*bent, next);
  }

  Pixel disperse(const Vec3& normal, const Boundary& boundary, Lineage next) {
    Pixel sum;
    next.dispersed = true;
    for (int index = 0; index < boundary.bands; ++index) {
      const Band band = spectral_band(index, boundary.bands);
      next.spectral_position = band.position;
      Lineage inside = next;
      inside.from = from_;
      const std::optional<Pixel> behind = refract(normal, boundary, next);
      sum.color += band.hue * (behind ? behind->color : mirror_color(normal, Lineage(inside)));
      sum.transparency += behind ? behind->transparency : 0;
    }
    const auto bands = static_cast<float>(boundary.bands);
    return {sum.color / bands, sum.transparency / bands};
  }

  /// The mirror ray comes at full strength, in place of the ordinary reflection about the same normal.
  Rgb reflect_totally(const Branch& branch, const Rgb& fade) {
    for (Branch& ordinary : std::span(layers_.reflections.items, layers_.reflections.count)) {
      if (ordinary.normal == branch.normal) ordinary.factor = Rgb(0);
    }
    return branch.total_reflection * fade * mirror_color(branch.normal, child(branch.weight));
  }

  Context& context_;
  Onward* const onward_;
  const SurfacePoint surface_;
  const Lineage& lineage_;
  Departure from_;
  Layers layers_;
  Pixel spilled_;  ///< From layers that had to make room for others.
};

Hit first_hit(const Context& context, const Ray& ray, const Lineage& lineage) {
  HitSink sink(ray, {lineage.from.clearance, lineage.from.reach}, Query::Nearest, lineage.from.solid);
  context.scene.solids.intersect(sink, lineage.kinds, lineage.from.left_behind(ray.direction));
  return sink.hit();
}

[[gnu::always_inline]] inline Pixel shade_one(Context& context, const Ray& ray, const Hit& hit,
                                              const Lineage& lineage, Onward* onward) {
  const Pixel pixel = hit ? Shader(context, ray, hit, lineage, onward).shade()
                          : sky_color(context.scene, ray.direction, shows_alpha(context, lineage));
  if (!has_air(context.scene, *lineage.from.volumes)) return pixel;
  return through_air(context, ray, hit, lineage, pixel, onward != nullptr ? &onward->share : nullptr);
}

[[gnu::noinline]] Pixel shade_in_a_loop(Context& context, Ray ray, Hit hit, Lineage lineage) {
  Volumes volumes = *lineage.from.volumes;
  lineage.from.volumes = &volumes;
  Pixel sum;
  Pixel share{Rgb(1), 1};
  for (;;) {
    Onward onward;
    const Pixel own = shade_one(context, ray, hit, lineage, &onward);
    sum = {sum.color + share.color * own.color, sum.transparency + share.transparency * own.transparency};
    lineage.weight = onward.weight;
    if (!(onward.weight > 0) || is_too_faint(context.scene.settings, lineage)) return sum;
    share = {share.color * onward.share.color, share.transparency * onward.share.transparency};
    volumes.toggle(hit.solid->appearance->volume);
    lineage.from = onward.from;
    ray.origin = ray.at(hit.t);
    hit = first_hit(context, ray, lineage);
  }
}

}  // namespace

[[gnu::noinline]] Pixel through_air(Context& context, const Ray& ray, const Hit& hit, const Lineage& lineage,
                                    Pixel pixel, Pixel* share) {
  const SceneView& scene = context.scene;
  const Atmosphere& air = scene.atmosphere;
  const Volumes& volumes = *lineage.from.volumes;
  if (context.survey != nullptr) return pixel;

  const double distance = hit ? hit.t : endless_ray;
  const bool sees_media =
      context.shared.features.media && (lineage.bounces == 0 || scene.settings.radiosity->media);
  const auto apply = [&](const Veil& veil) {
    veil.apply(pixel);
    if (share != nullptr) Veil{veil.transmission}.apply(*share);
  };
  const auto apply_media = [&](const MediaList& media) {
    if (!media.empty()) apply(media_veil(context, media, ray, distance, lineage));
  };
  if (sees_media && hit) apply_media(MediaList(volumes));
  for (const Rainbow& rainbow : air.rainbows) apply(rainbow_veil(rainbow, ray, distance, context.random));
  if (sees_media) apply_media(MediaList(air.media));
  if (!air.fogs.empty()) apply(fog_veil(scene, ray, distance));
  return pixel;
}

[[gnu::noinline]] Pixel trace(Context& context, const Ray& ray, const Lineage& lineage, double* distance) {
  const Hit hit = first_hit(context, ray, lineage);
  if (distance != nullptr) *distance = hit.t;
  return shade(context, ray, hit, lineage);
}

[[gnu::noinline]] Pixel shade(Context& context, const Ray& ray, const Hit& hit, const Lineage& lineage) {
  if (lineage.crossings >= deepest_straight_call) return shade_in_a_loop(context, ray, hit, lineage);
  return shade_one(context, ray, hit, lineage, nullptr);
}

}  // namespace sdl::classic
