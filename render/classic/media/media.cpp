#include "render/classic/media/media.h"

#include "core/math/roots.h"
#include "render/photons/photon_map.h"
#include "render/shading/media_shadows.h"
#include "render/shading/phase.h"
#include "render/shading/shadows.h"

namespace sdl::classic {
namespace {

SDL_KERNEL bool lights_media(const Light& light) {
  return light.media_interaction && light.kind != Light::Kind::Shadowless;
}

/// The stretch of the ray within a light's cone or cylinder.
SDL_KERNEL Interval in_beam(const Light& light, const Ray& ray, double distance) {
  const bool is_cone = light.kind == Light::Kind::Spot && light.falloff > 0 && light.radius > 0;
  if (!is_cone && light.kind != Light::Kind::Cylinder) return {0, distance};
  const Vec3 origin = ray.origin - light.position;
  const double height = dot(origin, light.axis);
  const double climb = dot(ray.direction, light.axis);
  // Inside is where weight·|p|² - height² < limit, in front of the light.
  const double weight = is_cone ? square(std::min(light.falloff, light.radius)) : 1;
  const double limit = is_cone ? 0 : square(light.falloff);
  double cuts[5] = {0};
  int count =
      1 + solve_quadratic(weight - square(climb), weight * dot(origin, ray.direction) - height * climb,
                          weight * length_squared(origin) - square(height) - limit, cuts + 1);
  if (count == 1 && weight * length_squared(origin) - square(height) >= limit) return {infinity, -infinity};
  if (climb != 0) cuts[count++] = -height / climb;
  cuts[count++] = distance;
  for (double& cut : cuts) cut = std::clamp(cut, 0.0, distance);
  for (int i = 1; i < count; ++i) {
    for (int j = i; j > 0 && cuts[j] < cuts[j - 1]; --j) std::swap(cuts[j], cuts[j - 1]);
  }
  Interval inside{infinity, -infinity};
  for (int i = 1; i < count; ++i) {
    const Vec3 p = origin + 0.5 * (cuts[i - 1] + cuts[i]) * ray.direction;
    const double level = dot(p, light.axis);
    if (cuts[i] > cuts[i - 1] && level > 0 && weight * length_squared(p) - square(level) < limit) {
      inside = {std::min(inside.from, cuts[i - 1]), cuts[i]};
    }
  }
  return inside;
}

class MediaIntegrator {
 public:
  SDL_KERNEL MediaIntegrator(ClassicContext& context, const MediaList& media, const Ray& ray,
                             const Departure& from)
      : context_(context), media_(media), settings_(leading_media(media)), ray_(ray), start_(from) {
    for (const MediaList::Entry& entry : media.entries()) {
      scatters_ |= !is_black(entry.media->scattering);
      collects_photons_ |= entry.media->collects_photons && context.prepass.photons != nullptr;
    }
  }

  SDL_KERNEL Veil integrate(double distance) {
    if (scatters_) find_beams(distance);
    double lit_length = 0;
    int stretches = 0;
    for_each_stretch(distance, [&](Interval stretch, bool lit) {
      lit_length += lit ? stretch.to - stretch.from : 0;
      ++stretches;
    });
    const int spare = std::max(0, settings_.intervals - stretches);
    for_each_stretch(distance, [&](Interval stretch, bool lit) {
      const double length = stretch.to - stretch.from;
      const double share = lit ? length / lit_length : lit_length == 0 ? 1 : 0;
      const int intervals = 1 + static_cast<int>(share * spare + 1e-6);
      for (int i = 0; i < intervals && !context_.stopped(); ++i)
        add_interval(stretch.from + length * i / intervals, length / intervals);
    });
    return {exp(-depth_), glow_};
  }

 private:
  /// Source and extinction, each times the interval's length.
  struct Sample {
    Rgb source{0};
    Rgb depth{0};
  };

  /// The stretch of the ray that some lights may reach.
  struct LitStretch {
    const Light* first;
    const Light* last;
    Interval stretch;
  };

  SDL_KERNEL std::span<const LitStretch> beams() const { return {beams_, beam_count_}; }

  /// Once the list is full, the last beam takes in all further lights.
  SDL_KERNEL void find_beams(double distance) {
    for (const Light& light : context_.scene.lights) {
      if (!lights_media(light)) continue;
      const Interval stretch = in_beam(light, ray_, distance);
      if (stretch.empty()) continue;
      if (beam_count_ < std::size(beams_)) {
        beams_[beam_count_++] = {&light, &light, stretch};
      } else {
        LitStretch& last = beams_[beam_count_ - 1];
        last = {last.first,
                &light,
                {std::min(last.stretch.from, stretch.from), std::max(last.stretch.to, stretch.to)}};
      }
    }
  }

  /// Cuts the ray where it enters and leaves the lights' beams.
  template <class Visit>
  SDL_KERNEL void for_each_stretch(double distance, Visit&& visit) const {
    for (double from = 0; from < distance;) {
      double lit_to = from;
      double next_beam = distance;
      for (bool grew = scatters_; grew;) {
        grew = false;
        for (const LitStretch& entry : beams()) {
          const Interval& beam = entry.stretch;
          if (beam.to <= lit_to) continue;
          if (beam.from <= lit_to) {
            lit_to = beam.to;
            grew = lit_to < distance;
          } else {
            next_beam = std::min(next_beam, beam.from);
          }
        }
      }
      const double to = lit_to > from ? lit_to : next_beam;
      visit(Interval{from, to}, lit_to > from);
      from = to;
    }
  }

  SDL_KERNEL void add_interval(double from, double length) {
    from_ = from;
    length_ = length;
    const Sample total = settings_.method == 3 ? adaptive_total() : even_total();
    glow_ += total.source * exp(-depth_);
    depth_ += total.depth;
  }

  /// `place_of(index)` is a share of the interval.
  template <class PlaceOf>
  SDL_KERNEL auto stops_at(std::int64_t count, PlaceOf place_of) const {
    const auto distance_of = [this, place_of](std::int64_t index) {
      return from_ + place_of(index) * length_;
    };
    return MediaAlongRay(media_, ray_, count, context_.setup.packets, distance_of);
  }

  template <class Stop>
  SDL_KERNEL Sample lit(const Stop& stop) {
    return lit(ray_.at(stop.distance), stop.media);
  }

  SDL_KERNEL Sample even_total() {
    const bool random = settings_.method == 1;
    const int count = std::max(
        1, random ? std::min(settings_.max_samples, 4 * settings_.min_samples) : settings_.min_samples);
    Sample total;
    MediaAlongRay stops = stops_at(count, [&](std::int64_t j) {
      return (static_cast<double>(j) + 0.5 +
              (random ? 1 : settings_.jitter) * (context_.random.uniform() - 0.5)) /
             count;
    });
    for (int j = 0; j < count && !context_.stopped(); ++j) {
      const auto stop = stops.next();
      const double place = length_ > 0 ? (stop.distance - from_) / length_ : 0;
      const Sample sample = lit(stop);
      total.source += sample.source * exp(-sample.depth * static_cast<float>(place));
      total.depth += sample.depth;
    }
    return {total.source / static_cast<float>(count), total.depth / static_cast<float>(count)};
  }

  /// The steps stop short of the interval's end, and none dims itself.
  SDL_KERNEL Sample adaptive_total() {
    const int steps = adaptive_steps(settings_);
    const double stride = 1.0 / (steps + 1);
    Sample total;
    // The ends and the middle of each step.
    MediaAlongRay stops = stops_at(2 * std::int64_t{steps} + 1, [&](std::int64_t j) {
      return jittered(0.5 * static_cast<double>(j) * stride, j % 2 == 0 ? stride : 0.5 * stride);
    });
    Sample start = lit(stops.next());
    for (int j = 0; j < steps && !context_.stopped(); ++j) {
      const Sample middle = lit(stops.next());
      const Sample end = lit(stops.next());
      const Sample mean =
          mean_between(j * stride, (j + 1) * stride, start, middle, end, settings_.aa_level - 1);
      total.source += mean.source * exp(-total.depth) / static_cast<float>(steps);
      total.depth += mean.depth / static_cast<float>(steps);
      start = end;
    }
    return total;
  }

  SDL_KERNEL double jittered(double place, double stride) {
    return settings_.jitter == 0 ? place
                                 : place + stride * settings_.jitter * (context_.random.uniform() - 0.5);
  }

  SDL_KERNEL Sample mean_between(double from, double to, const Sample& start, const Sample& middle,
                                 const Sample& end, int levels) {
    const double centre = 0.5 * (from + to);
    const auto half = [&](const Sample& outer, double outer_place) {
      if (levels > 0 && sum_of_magnitudes(outer.source - middle.source) > settings_.aa_threshold &&
          !context_.stopped()) {
        const Vec3 point =
            ray_.at(from_ + jittered(0.5 * (outer_place + centre), 0.5 * (centre - outer_place)) * length_);
        return mean_between(outer_place, centre, outer, lit(point, media_.at(point)), middle, levels - 1);
      }
      return Sample{(2.0F * outer.source + middle.source) / 3.0F, (2.0F * outer.depth + middle.depth) / 3.0F};
    };
    const Sample first = half(start, from);
    const Sample second = half(end, to);
    return {0.5F * (first.source + second.source), 0.5F * (first.depth + second.depth)};
  }

  SDL_KERNEL Sample lit(const Vec3& point, const MediaPoint& here) {
    const Rgb source =
        is_black(here.scattering) ? here.emission : here.emission + here.scattering * light_at(point);
    return {source * static_cast<float>(length_), here.extinction * static_cast<float>(length_)};
  }

  SDL_LARGE_KERNEL Rgb light_at(const Vec3& point) {
    const Receiver receiver{point,
                            ray_.time,
                            {start_.volumes, nullptr, start_.clearance},
                            collects_photons_ && context_.prepass.photons->has_media(),
                            true};
    Rgb sum(0);
    for (const LitStretch& beam : beams()) {
      if (beam.stretch.from > from_ + length_ || beam.stretch.to < from_) continue;
      for (const Light* light = beam.first; light <= beam.last; ++light) {
        const LightRay ray = ray_to_light(*light, point);
        const float reach = lights_media(*light) ? light_reach(*light, point, ray) : 0;
        if (reach == 0) continue;
        const Doing<Activity::Lighting> doing(light->site);
        sum += shadowed(context_, *light, receiver, ray, light->color * reach) *
               mean_phase(media_, dot(ray.direction, ray_.direction));
      }
    }
    if (receiver.collects_photons)
      sum += context_.prepass.photons->light_in_media(media_, point, ray_.direction);
    return sum;
  }

  ClassicContext& context_;
  const MediaList& media_;
  const Media& settings_;
  const Ray& ray_;
  const Departure& start_;
  bool scatters_ = false;
  bool collects_photons_ = false;
  LitStretch beams_[32];
  std::size_t beam_count_ = 0;
  double from_ = 0;
  double length_ = 0;
  Rgb glow_{0};
  Rgb depth_{0};
};

}  // namespace

SDL_KERNEL Veil media_veil(ClassicContext& context, const MediaList& media, const Ray& ray, double distance,
                           const Departure& from) {
  if (media.empty()) return {};
  const Doing<Activity::Media> doing(leading_media(media).site);
  return MediaIntegrator(context, media, ray, from).integrate(distance);
}

}  // namespace sdl::classic
