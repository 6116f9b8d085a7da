#include "render/classic/eye.h"

#include <bit>

#include "core/math/sampling.h"
#include "render/classic/tracer.h"
#include "scene/mesh_camera.h"

namespace sdl::classic {
namespace {

/// The pixels of a square of this side fit in a packet.
constexpr int block_side = 9;

SDL_KERNEL Pixel outside_picture() { return {Rgb(0), 1}; }

SDL_KERNEL std::uint64_t seed_at(const Vec2& position) {
  return scramble(std::bit_cast<std::uint64_t>(position.x)) ^ std::bit_cast<std::uint64_t>(position.y);
}

SDL_KERNEL bool is_sound(const Pixel& pixel) {
  return sum_of_magnitudes(pixel.color) + std::abs(pixel.transparency) <
         std::numeric_limits<float>::infinity();
}

/// One bad sample must not spread through a pixel's mean.
SDL_KERNEL Pixel finite_or_black(const Pixel& pixel) { return is_sound(pixel) ? pixel : Pixel{}; }

/// The value that a chi-square variable exceeds with that confidence, after Wilson and Hilferty.
SDL_KERNEL double chi_square_bound(int degrees, double deviations) {
  const double spread = 2.0 / (9 * degrees);
  const double root = std::max(0.05, 1 - spread - deviations * std::sqrt(spread));
  return degrees * root * root * root;
}

/// Calls `use` with blocks of about equal size that each fit in a packet.
template <class Use>
void for_each_block(int columns, int rows, Use use) {
  const int across = (columns + block_side - 1) / block_side;
  const int down = (rows + block_side - 1) / block_side;
  for (int j = 0; j < down; ++j) {
    for (int i = 0; i < across; ++i)
      use(PixelRect{columns * i / across, rows * j / down, columns * (i + 1) / across,
                    rows * (j + 1) / down});
  }
}

/// The volumes that rays start in, if those are the same for all.
std::optional<Volumes> common_volumes(const SceneView& scene, const Rays<packet_size>& rays) {
  const Box3 starts = box_around(rays.origins, rays.count).padded(scene.camera_clearance);
  const auto is_near = [&](const SceneView::Enclosure& enclosure) {
    return !overlap(enclosure.inside, starts).empty();
  };
  const bool may_differ = std::any_of(scene.around_camera.begin(), scene.around_camera.end(), is_near);
  const Volumes first = Volumes::at_camera(scene, rays[0]);
  for (int lane = 1; may_differ && lane < rays.count; ++lane) {
    if (Volumes::at_camera(scene, rays[lane]) != first) return std::nullopt;
  }
  return first;
}

/// Pixels that take samples of the lens and the shutter.
template <int N>
struct BlurredPixels {
  Packet<Vec2, N> corners;
  Packet<Vec2, N> pixel_shifts;
  Packet<Vec2, N> lens_shifts;
  Packet<double, N> time_shifts;
  Packet<Pixel, N> sums;
  Packet<Rgb, N> squares;

  SDL_KERNEL void start(int lane, const Vec2& corner) {
    Random shifts(seed_at(corner));
    corners.set(lane, corner);
    pixel_shifts.set(lane, shifts.uniform_pair());
    lens_shifts.set(lane, shifts.uniform_pair());
    time_shifts.set(lane, shifts.uniform());
    sums.set(lane, {});
    squares.set(lane, Rgb(0));
  }

  SDL_KERNEL void move(int from, int to) {
    const auto move_all = [&](auto&... packets) { (packets.set(to, packets[from]), ...); };
    move_all(corners, pixel_shifts, lens_shifts, time_shifts, sums, squares);
  }

  SDL_KERNEL Vec2 position(int lane, int index) const {
    // Different irrational steps keep the pixel, the lens and the time from moving in step.
    return corners[lane] + Vec2(fraction(pixel_shifts.x[lane] + index * std::numbers::sqrt2),
                                fraction(pixel_shifts.y[lane] + index * std::numbers::sqrt3));
  }

  SDL_KERNEL float variance_of_mean(int lane, float count) const {
    const Rgb sum = sums.colors[lane];
    return max_component(squares[lane] / count - sum * sum / (count * count)) / count;
  }
};

}  // namespace

/// A `CameraSample` for each lane.
template <int N>
struct Eye::Samples {
  Packet<Vec2, N> pixels;
  Packet<Vec2, N> lenses;
  Packet<double, N> times;
  int mesh_ray = 0;

  SDL_KERNEL CameraSample operator[](int lane) const {
    return {pixels[lane], lenses[lane], times[lane], mesh_ray};
  }
};

SDL_KERNEL Eye::Eye(ClassicContext& context, const Plan& plan)
    : context_(context),
      settings_(plan.settings),
      picture_size_(plan.settings.width, plan.settings.height),
      mean_tint_(plan.mean_tint),
      at_location_(Volumes::at_camera(
          context.scene, {context.scene.camera.location, normalize(context.scene.camera.direction)})) {}

/// For rays whose origins and directions are set, in a scene where nothing moves.
template <int N>
SDL_KERNEL void Eye::trace_still(Rays<N>& rays, const Volumes& volumes, const Packet<Vec2, N>& positions,
                                 Packet<Pixel, N>& pixels) {
  const LaneCount<N> count = rays.count;
  rays.state = {&volumes};
  fill(rays.times, count, 0);
  fill(rays.clearances, count, context_.scene.camera_clearance);
  compute(rays.keys, count, [&](int lane) { return seed_at(positions[lane]); });
  trace(context_, rays, pixels);
  if (count_lanes(count, [&](int lane) { return is_sound(pixels[lane]); }) == count) return;
  for (int lane = 0; lane < count; ++lane) pixels.set(lane, finite_or_black(pixels[lane]));
}

template <int N>
SDL_KERNEL [[gnu::flatten]] void Eye::see_points(const Packet<Vec2, N>& positions, Count<N> count,
                                                 Packet<Pixel, N>& pixels) {
  const SceneView& scene = context_.scene;
  const Camera& camera = scene.camera;
  if (is_pinhole(camera) && !scene.has_motion) {
    Rays<N> rays;
    rays.count = count;
    fill(rays.origins, count, camera.location);
    compute(rays.directions, count, [&, size = picture_size_](int lane) {
      return pinhole_ray(camera, screen_point(size, positions[lane])).direction;
    });
    return trace_still(rays, at_location_, positions, pixels);
  }
  Packet<int, N> taken;
  fill(taken, count, 0);
  fill(pixels, count, {});
  const int rays_per_pixel = camera.projection == Camera::Projection::Mesh ? camera.mesh->rays_per_pixel : 1;
  for (int ray = 0; ray < rays_per_pixel && !context_.stopped(); ++ray) {
    Samples<N> samples{.mesh_ray = ray};
    compute(samples.pixels, count, [&](int lane) { return positions[lane]; });
    fill(samples.lenses, count, CameraSample{}.lens);
    fill(samples.times, count, 0);
    Packet<Pixel, N> seen;
    Packet<int, N> inside;
    follow(samples, count, seen, inside);
    for_each_lane(count, [&](int lane) {
      pixels.set(lane, pixels[lane] + seen[lane]);
      taken.set(lane, taken[lane] + inside[lane]);
    });
  }
  compute(pixels, count, [&](int lane) {
    const Pixel mean = pixels[lane] / static_cast<float>(taken[lane] > 0 ? taken[lane] : 1);
    return Pixel{mean.color, taken[lane] > 0 ? float{mean.transparency} : outside_picture().transparency};
  });
}

template <int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void Eye::follow(const Samples<N>& samples, Count<N> count,
                                                            Packet<Pixel, N>& pixels,
                                                            Packet<int, N>& inside) {
  const SceneView& scene = context_.scene;
  const Camera& camera = scene.camera;
  const bool share_volumes = scene.around_camera.empty() || (camera.has_one_origin() && !scene.has_motion);
  Rays<N> rays;
  if constexpr (N > 1) {
    if (aims_packets(camera) && !scene.has_motion) {
      rays.count = count;
      find_camera_rays(camera, picture_size_, samples.pixels, samples.lenses, count, rays.origins,
                       rays.directions, inside);
      const int seeing = count_lanes(count, [&](int lane) { return inside[lane] != 0; });
      if (seeing == 0) return fill(pixels, count, {});
      const std::optional<Volumes> volumes = share_volumes ? at_location_ : common_volumes(scene, rays);
      if (seeing == count && volumes) return trace_still(rays, *volumes, samples.pixels, pixels);
    }
  }
  Volumes volumes = at_location_;
  rays.state = {.volumes = &volumes,
                .reach = camera.projection == Camera::Projection::Mesh ? camera.mesh->reach : infinity};
  Lanes<N> lanes;
  Packet<Rgb, N> tints;
  const auto trace_so_far = [&] {
    if (lanes.empty()) return;
    rays.count = lanes.count();
    fill(rays.clearances, rays.count, scene.camera_clearance);
    Packet<Pixel, N> seen;
    trace(context_, rays, seen);
    for (int i = 0; i < lanes.count(); ++i)
      pixels.set(lanes[i], finite_or_black(seen[i] * Pixel{tints[i], 1}));
    lanes = {};
  };
  fill(pixels, count, {});
  for (int lane = 0; lane < count; ++lane) {
    const std::optional<CameraRay> primary = camera_ray(camera, picture_size_, samples[lane]);
    inside.set(lane, primary ? 1 : 0);
    if (!primary || is_black(primary->tint)) continue;
    if (!share_volumes) {
      const Volumes own = Volumes::at_camera(scene, primary->ray);
      if (own != volumes) trace_so_far();
      volumes = own;
    }
    const int next = lanes.size();
    rays.origins.set(next, primary->ray.origin);
    rays.directions.set(next, primary->ray.direction);
    rays.times.set(next, primary->ray.time);
    rays.keys.set(next, seed_at(samples.pixels[lane]));
    tints.set(next, camera.lens.bokeh != nullptr ? primary->tint / mean_tint_ : Rgb(1));
    lanes.add(lane);
  }
  trace_so_far();
}

SDL_KERNEL Pixel Eye::see(const Vec2& position) {
  Packet<Pixel, 1> pixel;
  see_points(packet_of(position), 1, pixel);
  return pixel[0];
}

void Eye::see(const Packet<Vec2>& positions, int count, Packet<Pixel>& pixels) {
  see_points(positions, count, pixels);
}

void Eye::see_grid(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride) {
  for_each_block(columns, rows, [&](const PixelRect& block) {
    see_block(top_left + Vec2(block.left, block.top), block.width(), block.height(),
              pixels + block.top * stride + block.left, stride);
  });
}

void Eye::see_block(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride) {
  Packet<Vec2> positions;
  compute(positions, columns * rows, [=, per_column = 1.0 / columns](int lane) {
    const int y = static_cast<int>((lane + 0.5) * per_column);
    return top_left + Vec2(lane - y * columns, y);
  });
  Packet<Pixel> seen;
  see(positions, columns * rows, seen);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) pixels[y * stride + x] = seen[y * columns + x];
  }
}

void Eye::see_blurred(const PixelRect& tile, Film& film) {
  for_each_block(tile.width(), tile.height(), [&](const PixelRect& block) {
    see_blurred_block<packet_size>(
        {tile.left + block.left, tile.top + block.top, tile.left + block.right, tile.top + block.bottom},
        [&](int x, int y, const Pixel& pixel) { film.at(x, y) = pixel; });
  });
}

SDL_KERNEL Pixel Eye::take_sample(const Vec2& position) {
  if (!context_.scene.is_blurred()) return see(position);
  const glm::ivec2 at(position);
  Pixel mean;
  see_blurred_block<1>({at.x, at.y, at.x + 1, at.y + 1}, [&](int, int, const Pixel& pixel) { mean = pixel; });
  return mean;
}

/// Each round takes the next sample of every pixel that still needs one.
template <int N, class Finish>
SDL_KERNEL [[gnu::flatten]] void Eye::see_blurred_block(const PixelRect& block, Finish finish) {
  const Lens& lens = context_.scene.camera.lens;
  constexpr int batch = 4;
  constexpr int shutter_samples = 48;
  int least = std::max(lens.least_samples, lens.bokeh != nullptr ? lens.most_samples : batch);
  int most = lens.blurs() ? lens.most_samples : 1;
  if (context_.scene.has_motion) {
    most = std::max(most, settings_.samples.value_or(shutter_samples));
    least = std::max(least, most / 4);
  }

  const double deviations = deviations_at(lens.confidence);
  BlurredPixels<N> open;
  int count = 0;
  for (int y = block.top; y < block.bottom; ++y) {
    for (int x = block.left; x < block.right; ++x) open.start(count++, {x, y});
  }
  for (int taken = 1; count > 0 && !context_.stopped(); ++taken) {
    const LaneCount<N> lanes = count;
    Samples<N> samples;
    for_each_lane(lanes, [&, index = taken - 1](int lane) {
      samples.pixels.set(lane, open.position(lane, index));
      samples.lenses.set(lane, spread_point(index, open.lens_shifts[lane]));
      samples.times.set(lane, spread_number(index, open.time_shifts[lane]));
    });
    Packet<Pixel, N> seen;
    Packet<int, N> inside;
    follow(samples, lanes, seen, inside);
    for (const int lane : Lanes<N>::where(lanes, [&](int lane) { return inside[lane] == 0; }))
      seen.set(lane, outside_picture());
    for_each_lane(lanes, [&](int lane) {
      open.sums.set(lane, open.sums[lane] + seen[lane]);
      open.squares.set(lane, open.squares[lane] + seen.colors[lane] * seen.colors[lane]);
    });
    if (taken < most && (taken < least || taken % batch != 0)) continue;

    const auto n = static_cast<float>(taken);
    const auto bound = static_cast<float>(chi_square_bound(taken, deviations));
    const auto settled =
        taken >= most
            ? Lanes<N>::first(lanes)
            : Lanes<N>::where(lanes, [&, n, bound, enough = static_cast<float>(lens.variance)](int lane) {
                return open.variance_of_mean(lane, n) * bound < enough;
              });
    for (int i = settled.size() - 1; i >= 0; --i) {
      const int lane = settled[i];
      finish(static_cast<int>(open.corners.x[lane]), static_cast<int>(open.corners.y[lane]),
             open.sums[lane] / n);
      open.move(--count, lane);
    }
  }
}

}  // namespace sdl::classic
