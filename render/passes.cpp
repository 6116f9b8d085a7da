#include "render/passes.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "core/error.h"
#include "render/path/eye.h"
#include "render/path/scattering/material.h"
#include "scene/scene.h"

namespace sdl {
namespace {

struct PassRow {
  std::string_view name;
  std::string_view channels;
};

/// In the order of `Pass`.
constexpr PassRow pass_rows[] = {{"depth", "Z"}, {"normal", "XYZ"}, {"albedo", "RGB"}, {"id", "V"}};

/// The first surface along a ray.
struct Sighting {
  float depth = std::numeric_limits<float>::infinity();
  Rgb normal{0};
  Rgb albedo{0};
  std::uint32_t object = 0;

  Rgb value_of(Pass pass) const {
    if (pass == Pass::Normal) return normal;
    if (pass == Pass::Albedo) return albedo;
    return Rgb(pass == Pass::Depth ? depth : static_cast<float>(object));
  }
};

/// The layers over each other. The lowest counts as opaque, so that glass has its colour.
Rgb base_color(std::span<const LitLayer<1>> layers, const Gamma& working) {
  Rgb sum(0);
  for (const LitLayer<1>& layer : layers)
    sum += &layer == &layers.back() ? layer.showing[0] * layer.pigments[0] : layer.body_color(0);
  return {working.to_linear(sum.r), working.to_linear(sum.g), working.to_linear(sum.b)};
}

/// Passes shadow catchers, and whatever is wholly clear: the holes of a cut-out, or the box around smoke.
Sighting first_surface(const RenderSetup& setup, const std::optional<CameraRay>& primary, double number) {
  if (!primary) return {};
  const SceneView& scene = setup.scene;
  const Ray& ray = primary->ray;
  constexpr RayKinds kinds = ray_kind::image | ray_kind::behind_catchers;
  Volumes volumes = Volumes::at_camera(scene, ray);
  Ray rest = ray;
  Interval range{scene.camera_clearance, scene.camera.mesh != nullptr ? scene.camera.mesh->reach : infinity};
  double depth = 0;
  for (Hit hit; !setup.stop;) {
    HitSink sink(rest, range, Query::Nearest, hit.solid);
    scene.solids.intersect(sink, kinds);
    hit = path::wall_in_place_of(sink.hit(), scene, sink, volumes, kinds);
    if (!hit) break;
    depth += hit.t;
    const path::PhysicalMaterial material(setup, rest, hit, volumes, number);
    if (!material.layers().empty() &&
        (hit.solid->opaque || min_component(material.bsdf().clear_share()) < 0.99F)) {
      return {static_cast<float>(depth), (*material.layers().front().normals)[0],
              base_color(material.layers(), scene.settings.gamma.value_or(Gamma::srgb())), hit.solid->object};
    }
    volumes.toggle(hit.solid->appearance->volume);
    rest.origin = rest.at(hit.t);
    range = {clearance(*hit.solid, rest.origin, hit.t), infinity};
  }
  return {};
}

/// With `samples`, the normal and the albedo are means over the pixel, the lens and the shutter.
Sighting sight_pixel(const RenderSetup& setup, const RenderSettings& settings, int x, int y, int samples) {
  const Camera& camera = setup.scene.camera;
  const CameraSample centre{.pixel = Vec2(x, y) + 0.5, .time = 0.5};
  Sighting pixel =
      first_surface(setup, camera_ray(camera, Vec2(settings.width, settings.height), centre), 0.5);
  if (samples > 0) pixel.normal = pixel.albedo = Rgb(0);
  for (int index = 0; index < samples; ++index) {
    const path::EyeSample eye(camera, settings, x, y, index);
    const Sighting seen = first_surface(setup, eye.primary, eye.sampler.number(path::Draw::Texture));
    pixel.normal += seen.normal / static_cast<float>(samples);
    pixel.albedo += seen.albedo / static_cast<float>(samples);
  }
  if (!is_finite(pixel.normal + pixel.albedo)) pixel.normal = pixel.albedo = Rgb(0);
  return pixel;
}

bool has_smooth_edges(const SceneView& scene, const RenderSettings& settings) {
  return settings.antialiasing.on || scene.has_motion || scene.camera.lens.blurs() ||
         (settings.integrator ? settings.integrator == Integrator::Path
                              : scene.settings.path_tracing.has_value());
}

}  // namespace

std::string_view name_of(Pass pass) { return pass_rows[static_cast<int>(pass)].name; }

Pass pass_named(std::string_view name) {
  for (const PassRow& row : pass_rows) {
    if (row.name == name) return static_cast<Pass>(&row - pass_rows);
  }
  throw InputError(fmt::format("'{}' is not a pass; they are depth, normal, albedo and id", name));
}

std::vector<ImageLayer> trace_passes(const Scene& scene, const RenderSettings& settings,
                                     const std::set<Pass>& passes, const std::atomic<bool>& stop) {
  std::vector<ImageLayer> layers;
  for (const Pass pass : passes) {
    const auto& [name, channels] = pass_rows[static_cast<int>(pass)];
    const std::size_t size = channels.size() * settings.width * settings.height;
    layers.push_back(
        {std::string(name), std::string(channels), std::vector(size, Sighting{}.value_of(pass).x)});
  }
  if (layers.empty()) return layers;

  const bool has_means = passes.contains(Pass::Normal) || passes.contains(Pass::Albedo);
  const int samples = has_means && has_smooth_edges(*scene.view, settings) ? 16 : 0;
  LimitLog limits;
  const RenderSetup setup{*scene.view, {}, false, stop, limits};
  const PixelRect region = settings.rendered_region();
  tbb::parallel_for(region.top, region.bottom, [&](int y) {
    for (int x = region.left; x < region.right; ++x) {
      const Sighting seen = sight_pixel(setup, settings, x, y, samples);
      auto layer = layers.begin();
      for (const Pass pass : passes) {
        const Rgb value = seen.value_of(pass);
        const std::size_t size = layer->channels.size();
        std::copy_n(&value.x, size,
                    &layer->samples[(static_cast<std::size_t>(y) * settings.width + x) * size]);
        ++layer;
      }
    }
  });
  return layers;
}

ImageFile as_picture(const ImageLayer& layer, int width, int height) {
  ImageFile image{.format = ImageFile::Format::Exr, .width = width, .height = height, .channels = 3};
  image.samples_float.reserve(image.sample_count());
  for (const float sample : layer.samples)
    image.samples_float.insert(image.samples_float.end(), 3 / layer.channels.size(), sample);
  return image;
}

}  // namespace sdl
