#include "render/classic/eye.h"

#include <bit>
#include <vector>

#include "core/math/sampling.h"
#include "render/classic/tracer.h"
#include "render/classic/work_list.h"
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

template <int N>
SDL_KERNEL void make_sound(Packet<Pixel, N>& pixels, Count<N> count) {
  if (count_lanes(count, [&](int lane) { return is_sound(pixels[lane]); }) == count) return;
  for (int lane = 0; lane < count; ++lane) pixels.set(lane, finite_or_black(pixels[lane]));
}

/// The value that a chi-square variable exceeds with that confidence, after Wilson and Hilferty.
SDL_KERNEL double chi_square_bound(int degrees, double deviations) {
  const double spread = 2.0 / (9 * degrees);
  const double root = std::max(0.05, 1 - spread - deviations * std::sqrt(spread));
  return degrees * root * root * root;
}

/// Blocks of about equal size that each fit in a packet.
class GridBlocks {
 public:
  GridBlocks(int columns, int rows)
      : columns_(columns),
        rows_(rows),
        across_((columns + block_side - 1) / block_side),
        down_((rows + block_side - 1) / block_side) {}

  int size() const { return across_ * down_; }

  PixelRect operator[](int index) const {
    const int i = index % across_, j = index / across_;
    return {columns_ * i / across_, rows_ * j / down_, columns_ * (i + 1) / across_, rows_ * (j + 1) / down_};
  }

 private:
  int columns_, rows_, across_, down_;
};

/// Cuts a list of points into packets of neighbours. The last entry is the list's end.
std::vector<std::size_t> packet_starts(std::span<const Vec2> positions, double spacing) {
  constexpr double farthest = 12;
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Vec2 away = i > 0 ? positions[i] - positions[starts.back()] : Vec2(infinity);
    if (std::max(std::abs(away.x), std::abs(away.y)) > farthest * spacing || i - starts.back() == packet_size)
      starts.push_back(i);
  }
  starts.push_back(positions.size());
  return starts;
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

  SDL_KERNEL void add(int lane, const Pixel& sample) {
    sums.set(lane, sums[lane] + sample);
    squares.set(lane, squares[lane] + sample.color * sample.color);
  }

  SDL_KERNEL void move(int from, int to) {
    move_lane(from, to, corners, pixel_shifts, lens_shifts, time_shifts, sums, squares);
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
SDL_KERNEL void Eye::prepare_still(Rays<N>& rays, const Volumes& volumes,
                                   const Packet<Vec2, N>& positions) const {
  const LaneCount<N> count = rays.count;
  rays.state = {&volumes};
  fill(rays.times, count, 0);
  fill(rays.clearances, count, context_.scene.camera_clearance);
  compute(rays.keys, count, [&](int lane) { return seed_at(positions[lane]); });
}

template <int N>
SDL_KERNEL void Eye::trace_still(Rays<N>& rays, const Volumes& volumes, const Packet<Vec2, N>& positions,
                                 Packet<Pixel, N>& pixels) {
  prepare_still(rays, volumes, positions);
  trace(context_, rays, pixels);
  make_sound(pixels, rays.count);
}

template <int N>
SDL_KERNEL void Eye::aim_pinhole(const Packet<Vec2, N>& positions, Count<N> count, Rays<N>& rays) const {
  const Camera& camera = context_.scene.camera;
  rays.count = count;
  fill(rays.origins, count, camera.location);
  compute(rays.directions, count, [&, size = picture_size_](int lane) {
    return pinhole_ray(camera, screen_point(size, positions[lane])).direction;
  });
}

template <int N>
SDL_KERNEL [[gnu::noinline, gnu::flatten]] void Eye::see_points(const Packet<Vec2, N>& positions,
                                                                Count<N> count, Packet<Pixel, N>& pixels) {
  const Camera& camera = context_.scene.camera;
  if (N == 1 && is_still_pinhole()) {
    Rays<N> rays;
    aim_pinhole(positions, count, rays);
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

template <class Place, class Keep>
[[gnu::flatten]] void Eye::see_packets(int packets, Place place, Keep keep) {
  Packet<Vec2> positions;
  Packet<Pixel> pixels;
  if (!is_still_pinhole()) {
    for (int packet = 0; packet < packets; ++packet) {
      see_points(positions, place(packet, positions), pixels);
      keep(packet, pixels);
    }
    return;
  }
  for (int first = 0; first < packets; first += WorkList::most_packets) {
    const int size = std::min(packets - first, int{WorkList::most_packets});
    int counts[WorkList::most_packets];
    TraceBatch batch(context_);
    for (int i = 0; i < size; ++i) {
      Rays<packet_size> rays;
      counts[i] = place(first + i, positions);
      aim_pinhole(positions, counts[i], rays);
      prepare_still(rays, at_location_, positions);
      batch.add(rays);
    }
    for (int i = 0; i < size; ++i) {
      pixels = batch.seen(i);
      make_sound(pixels, counts[i]);
      keep(first + i, pixels);
    }
  }
}

void Eye::see(std::span<const Vec2> positions, Pixel* pixels, double spacing) {
  const std::vector<std::size_t> starts = packet_starts(positions, spacing);
  const auto count_of = [&](int packet) { return static_cast<int>(starts[packet + 1] - starts[packet]); };
  see_packets(
      static_cast<int>(starts.size()) - 1,
      [&](int packet, Packet<Vec2>& points) {
        for (int lane = 0; lane < count_of(packet); ++lane)
          points.set(lane, positions[starts[packet] + lane]);
        return count_of(packet);
      },
      [&](int packet, const Packet<Pixel>& seen) {
        for (int lane = 0; lane < count_of(packet); ++lane) pixels[starts[packet] + lane] = seen[lane];
      });
}

void Eye::see_grid(const Vec2& top_left, int columns, int rows, Pixel* pixels, std::size_t stride) {
  const GridBlocks blocks(columns, rows);
  see_packets(
      blocks.size(),
      [&](int packet, Packet<Vec2>& points) {
        const PixelRect block = blocks[packet];
        compute(points, block.width() * block.height(),
                [corner = top_left + Vec2(block.left, block.top), width = block.width(),
                 per_column = 1.0 / block.width()](int lane) {
                  const int y = static_cast<int>((lane + 0.5) * per_column);
                  return corner + Vec2(lane - y * width, y);
                });
        return block.width() * block.height();
      },
      [&](int packet, const Packet<Pixel>& seen) {
        const PixelRect block = blocks[packet];
        for (int y = block.top, lane = 0; y < block.bottom; ++y) {
          for (int x = block.left; x < block.right; ++x) pixels[y * stride + x] = seen[lane++];
        }
      });
}

void Eye::see_blurred(const PixelRect& tile, Film& film) {
  const GridBlocks blocks(tile.width(), tile.height());
  for (int index = 0; index < blocks.size(); ++index) {
    const PixelRect block = blocks[index];
    see_blurred_block<packet_size>(
        {tile.left + block.left, tile.top + block.top, tile.left + block.right, tile.top + block.bottom},
        [&](int x, int y, const Pixel& pixel) { film.at(x, y) = pixel; });
  }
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
  for (int taken = 0; count > 0 && !context_.stopped();) {
    const LaneCount<N> lanes = count;
    // No pixel can settle before the next check, so a few of them fill a packet with several samples each.
    const int due = std::min(most, std::max(least, taken + 1));
    const int next_check = due + std::min(most - due, (batch - due % batch) % batch);
    const int rounds = std::clamp(next_check - taken, 1, N / count);
    Samples<N> samples;
    for (int round = 0; round < rounds; ++round) {
      Samples<N> own;
      for_each_lane(lanes, [&, index = taken + round, &into = rounds == 1 ? samples : own](int lane) {
        into.pixels.set(lane, open.position(lane, index));
        into.lenses.set(lane, spread_point(index, open.lens_shifts[lane]));
        into.times.set(lane, spread_number(index, open.time_shifts[lane]));
      });
      for (int lane = 0; rounds > 1 && lane < count; ++lane) {
        const int place = round * count + lane;
        samples.pixels.set(place, own.pixels[lane]), samples.lenses.set(place, own.lenses[lane]);
        samples.times.set(place, own.times[lane]);
      }
    }
    Packet<Pixel, N> seen;
    Packet<int, N> inside;
    follow(samples, rounds * count, seen, inside);
    for (const int lane : Lanes<N>::where(rounds * count, [&](int lane) { return inside[lane] == 0; }))
      seen.set(lane, outside_picture());
    for_each_lane(lanes, [&](int lane) { open.add(lane, seen[lane]); });
    for (int round = 1; round < rounds; ++round) {
      for (int lane = 0; lane < count; ++lane) open.add(lane, seen[round * count + lane]);
    }
    taken += rounds;
    if (taken < next_check) continue;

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
