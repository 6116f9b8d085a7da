#include <bit>

#include "render/classic/packets/tracer.h"
#include "render/classic/pixels.h"
#include "render/classic/tracer.h"
#include "render/sampling.h"
#include "scene/mesh_camera.h"

namespace sdl::classic {
namespace {

/// The pixels of a square of this side fit in a packet.
constexpr int block_side = 9;

const Pixel outside_picture{Rgb(0), 1};

std::uint64_t seed_at(const Vec2& position) {
  return scramble(std::bit_cast<std::uint64_t>(position.x)) ^ std::bit_cast<std::uint64_t>(position.y);
}

bool is_sound(const Pixel& pixel) {
  return sum_of_magnitudes(pixel.color) + std::abs(pixel.transparency) <
         std::numeric_limits<float>::infinity();
}

/// One bad sample must not spread through a pixel's mean.
Pixel finite_or_black(const Pixel& pixel) { return is_sound(pixel) ? pixel : Pixel{}; }

/// Roughly the quantile of a normal variable.
double deviations_at(double confidence) {
  const double p = std::clamp(confidence, 1e-9, 1 - 1e-9);
  return 4.91 * (std::pow(p, 0.14) - std::pow(1 - p, 0.14));
}

/// The value that a chi-square variable exceeds with that confidence, after Wilson and Hilferty.
double chi_square_bound(int degrees, double deviations) {
  const double spread = 2.0 / (9 * degrees);
  const double root = std::max(0.05, 1 - spread - deviations * std::sqrt(spread));
  return degrees * root * root * root;
}

}  // namespace

Eye::Eye(Context& context, const RenderSettings& settings)
    : context_(context),
      settings_(settings),
      picture_size_(settings.width, settings.height),
      deviations_(deviations_at(context.scene.camera.lens.confidence)),
      mean_tint_(mean_lens_tint(context.scene.camera)),
      at_location_(Volumes::at_camera(
          context.scene, {context.scene.camera.location, normalize(context.scene.camera.direction)})),
      from_location_{{.volumes = &at_location_, .clearance = context.scene.camera_clearance}},
      is_pinhole_(is_pinhole(context.scene.camera) && !context.scene.has_motion),
      uses_packets_(context.shared.packets && !blurs() &&
                    context.scene.camera.projection != Camera::Projection::Mesh) {}

Pixel Eye::see(const Vec2& position) {
  if (!is_pinhole_) return see_through_any_camera(position);
  context_.random = Random(seed_at(position));
  const Ray ray = pinhole_ray(context_.scene.camera, screen_point(picture_size_, position));
  return finite_or_black(trace(context_, ray, from_location_));
}

[[gnu::flatten]] void Eye::see(const Packet<Vec2>& positions, int count, Packet<Pixel>& pixels) {
  Rays rays;
  rays.count = count;
  Volumes volumes = at_location_;
  if (!uses_packets_ || !aim(positions, rays, volumes)) {
    for (int lane = 0; lane < count; ++lane)
      pixels.set(lane, context_.stopped() ? Pixel{} : see(positions[lane]));
    return;
  }
  rays.lineage.from.volumes = &volumes;
  fill(rays.clearances, count, context_.scene.camera_clearance);
  fill(rays.weights, count, 1);
  Random randoms[packet_size];
  for (int lane = 0; lane < count; ++lane) randoms[lane] = Random(seed_at(positions[lane]));
  compute(rays.randoms, count, [&](int lane) { return randoms + lane; });
  trace(context_, rays, pixels);
  if (count_lanes(count, [&](int lane) { return is_sound(pixels[lane]); }) == count) return;
  for (int lane = 0; lane < count; ++lane) pixels.set(lane, finite_or_black(pixels[lane]));
}

/// False if a point lies outside a round picture, or the rays start in different volumes.
bool Eye::aim(const Packet<Vec2>& positions, Rays& rays, Volumes& volumes) const {
  const SceneView& scene = context_.scene;
  if (is_pinhole_) {
    fill(rays.origins, rays.count, scene.camera.location);
    compute(rays.directions, rays.count, [&, &camera = scene.camera, size = picture_size_](int lane) {
      return pinhole_ray(camera, screen_point(size, positions[lane])).direction;
    });
    return true;
  }
  for (int lane = 0; lane < rays.count; ++lane) {
    const std::optional<CameraRay> primary = camera_ray(scene.camera, picture_size_, {positions[lane]});
    if (!primary) return false;
    rays.origins.set(lane, primary->ray.origin);
    rays.directions.set(lane, primary->ray.direction);
    if (scene.camera.has_one_origin() || scene.around_camera.empty()) continue;
    const Volumes own = Volumes::at_camera(scene, primary->ray);
    if (lane == 0) volumes = own;
    if (own != volumes) return false;
  }
  return true;
}

void Eye::see_grid(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride) {
  const int across = (columns + block_side - 1) / block_side;
  const int down = (rows + block_side - 1) / block_side;
  for (int j = 0; j < down; ++j) {
    for (int i = 0; i < across; ++i) {
      const int left = columns * i / across;
      const int top = rows * j / down;
      see_block(top_left + Vec2(left, top), columns * (i + 1) / across - left, rows * (j + 1) / down - top,
                pixels + top * stride + left, stride);
    }
  }
}

void Eye::see_block(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride) {
  Packet<Vec2> positions;
  for (int y = 0; y < rows; ++y)
    for_each_lane(columns, [&, top_left](int x) { positions.set(y * columns + x, top_left + Vec2(x, y)); });
  Packet<Pixel> seen;
  see(positions, columns * rows, seen);
  for (int y = 0; y < rows; ++y)
    for_each_lane(columns, [&](int x) { pixels[y * stride + x] = seen[y * columns + x]; });
}

[[gnu::noinline]] Pixel Eye::see_through_any_camera(const Vec2& position) {
  const Camera& camera = context_.scene.camera;
  if (camera.projection != Camera::Projection::Mesh) return follow({position}).value_or(outside_picture);
  Pixel sum;
  float count = 0;
  for (int ray = 0; ray < camera.mesh->rays_per_pixel && !context_.stopped(); ++ray) {
    const std::optional<Pixel> sample = follow({.pixel = position, .mesh_ray = ray});
    if (!sample) continue;
    sum = {sum.color + sample->color, sum.transparency + sample->transparency};
    ++count;
  }
  return count > 0 ? Pixel{sum.color / count, sum.transparency / count} : outside_picture;
}

std::optional<Pixel> Eye::follow(const CameraSample& sample) {
  const SceneView& scene = context_.scene;
  const std::optional<CameraRay> primary = camera_ray(scene.camera, picture_size_, sample);
  if (!primary) return std::nullopt;
  if (is_black(primary->tint)) return Pixel{};
  context_.random = Random(seed_at(sample.pixel));
  Pixel pixel;
  if (scene.camera.has_one_origin() && !scene.has_motion) {
    pixel = trace(context_, primary->ray, from_location_);
  } else {
    const Volumes volumes = Volumes::at_camera(scene, primary->ray);
    const double reach =
        scene.camera.projection == Camera::Projection::Mesh ? scene.camera.mesh->reach : infinity;
    pixel = trace(context_, primary->ray,
                  {{.volumes = &volumes, .clearance = scene.camera_clearance, .reach = reach}});
  }
  if (scene.camera.lens.bokeh != nullptr) pixel.color *= primary->tint / mean_tint_;
  return finite_or_black(pixel);
}

Pixel Eye::see_blurred(int x, int y) {
  const Lens& lens = context_.scene.camera.lens;
  constexpr int batch = 4;
  constexpr int shutter_samples = 48;
  int least = std::max(lens.least_samples, lens.bokeh != nullptr ? lens.most_samples : batch);
  int most = lens.blurs() ? lens.most_samples : 1;
  if (context_.scene.has_motion) {
    most = std::max(most, settings_.samples.value_or(shutter_samples));
    least = std::max(least, most / 4);
  }

  Random shifts(seed_at(Vec2(x, y)));
  const Vec2 pixel_shift = shifts.uniform_pair();
  const Vec2 lens_shift = shifts.uniform_pair();
  const double time_shift = shifts.uniform();
  Pixel sum;
  Rgb squares(0);
  int count = 0;
  do {
    // Different irrational steps keep the pixel, the lens and the time from moving in step.
    const Vec2 within =
        fract(pixel_shift + static_cast<double>(count) * Vec2(std::numbers::sqrt2, std::numbers::sqrt3));
    const Pixel sample =
        follow({Vec2(x, y) + within, spread_point(count, lens_shift), spread_number(count, time_shift)})
            .value_or(outside_picture);
    sum = {sum.color + sample.color, sum.transparency + sample.transparency};
    squares += sample.color * sample.color;
    if (++count < least || count % batch != 0) continue;
    const auto n = static_cast<float>(count);
    const float variance_of_mean = max_component(squares / n - sum.color * sum.color / (n * n)) / n;
    if (variance_of_mean * chi_square_bound(count, deviations_) < lens.variance) break;
  } while (count < most && !context_.stopped());
  return {sum.color / static_cast<float>(count), sum.transparency / static_cast<float>(count)};
}

}  // namespace sdl::classic
