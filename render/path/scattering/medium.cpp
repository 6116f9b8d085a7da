#include "render/path/scattering/medium.h"

#include "material/pattern.h"
#include "render/path/sampler.h"
#include "render/shading/atmosphere.h"
#include "render/shading/phase.h"

namespace sdl::path {
namespace {

using Phase = Media::Phase;

SDL_KERNEL double sample_cosine(const Media& media, double number) {
  switch (media.phase) {
    case Phase::MieHazy:
    case Phase::MieMurky: {
      const ForwardPeak peak = mie_peak(media.phase);
      if (decide(number, 1 / peak.mean())) break;
      return 2 * std::pow(number, 1 / (peak.exponent + 1)) - 1;
    }
    case Phase::Rayleigh:
      if (decide(number, 0.75)) break;
      return std::cbrt(2 * number - 1);
    case Phase::HenyeyGreenstein: {
      const double g = eccentricity_of(media);
      if (std::abs(g) < 1e-6) break;
      return (1 + g * g - square((1 - g * g) / (1 - g + 2 * g * number))) / (2 * g);
    }
    case Phase::Isotropic: break;
  }
  return 2 * number - 1;
}

/// No point of a density is above its brightest colour. An HDR image may be, which only costs noise.
SDL_KERNEL Rgb brightest(const Pigment& density) {
  if (density.pattern == nullptr) return density.color.rgb;
  if (density.pattern->pattern.is<ImageMap>()) return Rgb(1);
  Rgb most(0);
  for (const MapEntry<Pigment>& entry : density.pattern->map) most = glm::max(most, brightest(entry.value));
  return most;
}

SDL_KERNEL double free_path(double number, double rate) {
  return -std::log(static_cast<float>(1 - number)) / rate;
}

/// Past this many the way counts as clear. A ray into the sky would never finish, so it gives up sooner.
SDL_KERNEL int most_collisions(double length) { return length < endless_ray ? 4096 : 256; }

}  // namespace

SDL_KERNEL double phase_density(const Media& media, double cosine) { return phase(media, cosine) / (4 * pi); }

SDL_KERNEL Vec3 sample_phase(const Media& media, const Vec3& direction, Vec2 numbers) {
  return normalize(
      Frame::around(direction).to_world(around_pole(sample_cosine(media, numbers.x), numbers.y)));
}

SDL_KERNEL void Medium::Point::add(const Media& media, const Rgb& density) {
  const Rgb scattered = glm::max(density * media.scattering, 0.0F);
  extinction += glm::max(density * media.absorption, 0.0F) + scattered;
  scattering += scattered;
  emission += density * media.emission;
}

SDL_KERNEL Medium::Medium(const Volumes& volumes, std::span<const Media> atmosphere) {
  bool sealed = false;
  for (auto volume = volumes.all().rbegin(); volume != volumes.all().rend() && !sealed; ++volume) {
    media_.add((*volume)->interior->media, (*volume)->interior_from_world);
    sealed = !(*volume)->hollow;
  }
  if (!sealed) media_.add(atmosphere, nullptr);
  for (const MediaList::Entry& entry : media_.entries()) {
    Rgb density(1);
    for (const Pigment& factor : entry.media->densities) {
      density *= brightest(factor);
      varies_ |= factor.pattern != nullptr;
    }
    densest_.add(*entry.media, density);
  }
}

SDL_KERNEL Medium::Point Medium::at(const Vec3& point) const {
  Point sum;
  for (const MediaList::Entry& entry : media_.entries()) sum.add(*entry.media, entry.density_at(point));
  return sum;
}

SDL_KERNEL MediumSample Medium::fly(const Ray& ray, double length, const Rgb& throughput, const Vec2& numbers,
                                    Random& random) const {
  const Doing<Activity::Media> doing(media_.entries().front().media->site);
  MediumSample flight = !varies_ ? fly_evenly(length, throughput, numbers)
                        : is_black(densest_.extinction)
                            ? MediumSample{length, nullptr, Rgb(1), summed_glow(ray, length, numbers.y)}
                            : track(ray, length, throughput, numbers.y, random);
  if (flight.distance < length) choose_scatterer(ray.at(flight.distance), throughput, random, flight);
  return flight;
}

/// One colour sets the distance, and all are weighed by the chance that any of them would have.
SDL_KERNEL MediumSample Medium::fly_evenly(double length, const Rgb& throughput, const Vec2& numbers) const {
  const Rgb& extinction = densest_.extinction;
  MediumSample flight{length};
  Rgb rate;
  for (int i = 0; i < 3; ++i) {
    rate[i] = densest_.scattering[i] > 0 ? extinction[i] : 0;
    if (densest_.emission[i] == 0) continue;
    const double seen = extinction[i] > 0 ? -std::expm1(-extinction[i] * length) / extinction[i] : length;
    flight.glow[i] = densest_.emission[i] * static_cast<float>(seen);
  }
  const Rgb chances = abs(throughput) / sum_of_magnitudes(throughput);
  const float chosen = numbers.x < chances.r ? rate.r : numbers.x < chances.r + chances.g ? rate.g : rate.b;
  if (chosen > 0) flight.distance = std::min(length, free_path(numbers.y, chosen));

  const auto distance = static_cast<float>(flight.distance);
  const Rgb left = exp(-extinction * distance);
  const Rgb unscattered = rate == extinction ? left : exp(-rate * distance);
  flight.weight = flight.distance < length ? left * densest_.scattering / dot(chances, rate * unscattered)
                                           : left / dot(chances, unscattered);
  return flight;
}

/// Spectral tracking (Kutz, Habel, Li and Novák): null collisions fill the medium up to an even density.
SDL_KERNEL MediumSample Medium::track(const Ray& ray, double length, const Rgb& throughput, double number,
                                      Random& random) const {
  // A thin medium that glows must still be looked at now and then.
  const float least_rate = is_black(densest_.emission) ? 0 : static_cast<float>(16 / length);
  const float rate = std::max(max_component(densest_.extinction), least_rate);
  MediumSample flight{free_path(number, rate)};
  for (int left = most_collisions(length); left > 0 && flight.distance < length; --left) {
    const Point here = at(ray.at(flight.distance));
    flight.glow += flight.weight * here.emission / rate;
    const Rgb null = rate - here.extinction;
    const float scatters = sum_of_magnitudes(throughput * flight.weight * here.scattering);
    const float either = scatters + sum_of_magnitudes(throughput * flight.weight * null);
    if (either == 0) return {length, nullptr, Rgb(0), flight.glow};
    if (random.uniform() * either < scatters) {
      flight.weight *= here.scattering * (either / (scatters * rate));
      return flight;
    }
    flight.weight *= null * (either / ((either - scatters) * rate));
    flight.distance += free_path(random.uniform(), rate);
  }
  flight.distance = length;
  return flight;
}

/// Where nothing is absorbed, even steps are free of bias, and far less noisy than random ones.
SDL_KERNEL Rgb Medium::summed_glow(const Ray& ray, double length, double number) const {
  constexpr int steps = 16;
  Rgb sum(0);
  for (int i = 0; i < steps; ++i) sum += at(ray.at((i + number) * length / steps)).emission;
  return sum * static_cast<float>(length / steps);
}

/// The choice favours the colours that the path still carries, which keeps their sum as it is.
SDL_KERNEL void Medium::choose_scatterer(const Vec3& point, const Rgb& throughput, Random& random,
                                         MediumSample& flight) const {
  flight.scatterer = media_.entries().front().media;
  if (media_.entries().size() == 1) return;
  const Rgb all = glm::max(at(point).scattering, 1e-30F);
  const Rgb carried = throughput * flight.weight;
  double number = random.uniform();
  for (const MediaList::Entry& entry : media_.entries()) {
    const Rgb share = glm::max(entry.media->scattering * entry.density_at(point), 0.0F) / all;
    const float chance = sum_of_magnitudes(carried * share) / sum_of_magnitudes(carried);
    if (!((number -= chance) < 0)) continue;
    flight.scatterer = entry.media;
    flight.weight *= share / chance;
    return;
  }
}

/// By ratio tracking, where the density varies.
SDL_KERNEL Rgb Medium::transmission(const Ray& ray, double length, Random& random) const {
  if (is_black(densest_.extinction)) return Rgb(1);
  if (!varies_) return exp(-densest_.extinction * static_cast<float>(length));
  const Doing<Activity::Media> doing(media_.entries().front().media->site);
  const float rate = max_component(densest_.extinction);
  Rgb through(1);
  double distance = 0;
  for (int left = most_collisions(length); left > 0; --left) {
    distance += free_path(random.uniform(), rate);
    if (distance >= length) break;
    through *= 1.0F - at(ray.at(distance)).extinction / rate;
    if (max_component(abs(through)) > 0.05F) continue;
    if (random.uniform() < 0.5) return Rgb(0);
    through *= 2;
  }
  return through;
}

}  // namespace sdl::path
