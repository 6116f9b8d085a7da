#include "render/classic/antialiasing.h"

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <vector>

#include "core/noise/lattice.h"
#include "render/classic/stochastic_sampling.h"
#include "render/renderer.h"

namespace sdl::classic {
namespace {

/// An entry of the byte table of CRC-16/ARC.
constexpr unsigned crc_of(unsigned byte) {
  for (int bit = 0; bit < 8; ++bit) byte = (byte >> 1) ^ ((byte & 1) != 0 ? 0xA001U : 0U);
  return byte;
}

/// POV-Ray's jitter: a fixed function of the position, within ±½.
Vec2 jitter_at(const Vec2& position) {
  const auto one = [](double a, double b) {
    const auto& table = lattice_permutation;
    const unsigned hash = table[(table[static_cast<int>(a) & 4095] ^ static_cast<int>(b)) & 4095];
    return (crc_of(hash & 255) & 32767) / 32768.0 - 0.5;
  };
  const Vec2 p = position - 0.5;
  return {one(1021 * p.x, 1019 * p.y), one(1019 * p.x, 1021 * p.y)};
}

namespace simd = hwy::HWY_NAMESPACE;
/// Red, green, blue and transparency, as in a `Pixel`.
using Channels = simd::FixedTag<float, 4>;

/// A sample, and the form in which samples are compared.
struct Rated {
  Pixel pixel;
  simd::Vec<Channels> perceived;
};

class Antialiaser {
 public:
  Antialiaser(SampleSource& eye, const Antialiasing& settings, const GlobalSettings& scene)
      : eye_(eye),
        settings_(settings),
        exponent_(scene.gamma.value_or(Gamma::linear()).exponent / settings.gamma) {
    for (int n = 0, side = settings.depth; settings.method != 2 && n < side * side; ++n)
      offsets_[n] = (Vec2(n % side, n / side) + 0.5) / static_cast<double>(side);
  }

  /// Method 1: a pixel that differs from its left or upper neighbour gets a grid of further samples, and so
  /// does the neighbour.
  void compare_neighbours(const PixelRect& tile, Film& film) {
    struct Cell {
      Rated rated;
      bool settled;
    };
    // Column 0 is the neighbour left of the tile, which like those above it is only looked at.
    std::array<Cell, Renderer::tile_side + 1> row;
    see_grid(Vec2(tile.left, tile.top) - 0.5, tile);
    supersample_edges(tile);
    const auto centre = [&](int x, int y) {
      return Rated{grid_[y - tile.top + 1][x - tile.left + 1],
                   perceived_[y - tile.top + 1][x - tile.left + 1]};
    };
    const auto ask_for = [&](const Cell& cell, int x, int y) {
      if (!cell.settled) ask(tile, x - tile.left, y - tile.top);
    };
    const auto refine = [&](Cell& cell, int x, int y) {
      if (cell.settled) return;
      cell = {rate(means_[y - tile.top][x - tile.left]), true};
      film.at(x, y) = cell.rated.pixel;
    };
    for (int x = tile.left; x < tile.right; ++x) row[x - tile.left + 1] = {centre(x, tile.top - 1), true};
    for (int y = tile.top; y < tile.bottom; ++y) {
      row[0] = {centre(tile.left - 1, y), true};
      for (int x = tile.left; x < tile.right; ++x) {
        Cell& left = row[x - tile.left];
        Cell& above = row[x - tile.left + 1];
        Cell cell{centre(x, y), false};
        film.at(x, y) = cell.rated.pixel;
        const bool differs_left = differ(cell.rated, left.rated);
        const bool differs_above = differ(cell.rated, above.rated);
        if (differs_left || differs_above) {
          if (differs_left) ask_for(left, x - 1, y);
          if (differs_above) ask_for(above, x, y - 1);
          ask_for(cell, x, y);
          supersample_asked();
          if (differs_left) refine(left, x - 1, y);
          if (differs_above) refine(above, x, y - 1);
          refine(cell, x, y);
        }
        above = cell;
      }
    }
  }

  /// Method 2: a square whose corners differ is quartered.
  void subdivide_corners(const PixelRect& tile, Film& film) {
    see_grid(Vec2(tile.left, tile.top), tile);
    const auto corner = [&](int x, int y) { return Rated{grid_[y][x], perceived_[y][x]}; };
    std::vector<Square> uneven;
    for (int left = 0; left < tile.width(); left += neighbourhood) {
      for (int y = 0; y < tile.height(); ++y) {
        for (int x = left; x < std::min(left + neighbourhood, tile.width()); ++x) {
          Pixel& sum = film.at(tile.left + x, tile.top + y) = Pixel{};
          settle({Vec2(tile.left + x, tile.top + y),
                  &sum,
                  {corner(x, y), corner(x + 1, y), corner(x, y + 1), corner(x + 1, y + 1)}},
                 0, uneven);
        }
      }
    }
    quarter(uneven, 1);
  }

 private:
  static constexpr int grid_side = Renderer::tile_side + 1;
  /// Pixels are asked for in strips this wide, so that those in one packet stay close together.
  static constexpr int neighbourhood = 8;

  /// A part of a pixel.
  struct Square {
    Vec2 top_left;
    Pixel* sum;
    std::array<Rated, 4> corners;  ///< In reading order.
  };

  void see_grid(const Vec2& top_left, const PixelRect& tile) {
    eye_.see_grid(top_left, tile.width() + 1, tile.height() + 1, grid_[0], grid_side);
    for (int y = 0; y <= tile.height(); ++y) {
      for (int x = 0; x <= tile.width(); ++x) perceived_[y][x] = rate(grid_[y][x]).perceived;
    }
  }

  /// A power that is good to a few parts in ten thousand, which is ample for a threshold.
  Rated rate(const Pixel& pixel) const {
    const simd::RebindToSigned<Channels> whole_lanes;
    const auto all = [](float value) { return simd::Set(Channels(), value); };
    const auto all_whole = [&](int value) { return simd::Set(whole_lanes, value); };
    const auto values = simd::LoadU(Channels(), &pixel.color.r);
    const auto bits = simd::BitCast(whole_lanes, simd::Max(values, all(1e-12F)));
    const auto m = simd::BitCast(Channels(), (bits & all_whole(0x7fffff)) | all_whole(0x3f800000)) - all(1);
    const auto logarithm =
        simd::ConvertTo(Channels(), simd::ShiftRight<23>(bits) - all_whole(127)) +
        m * (all(1.4380676F) + m * (all(-0.6746666F) + m * (all(0.3169F) - all(0.0803F) * m)));
    const auto scaled = simd::Clamp(logarithm * all(exponent_), all(-100), all(100));
    const auto whole = simd::Floor(scaled);
    const auto f = scaled - whole;
    const auto power =
        simd::BitCast(Channels(), simd::ShiftLeft<23>(simd::ConvertTo(whole_lanes, whole) + all_whole(127))) *
        (all(1) + f * (all(0.6951786F) + f * (all(0.2261270F) + f * all(0.0786944F))));
    return {pixel, simd::IfThenElse(simd::FirstN(Channels(), 3), power, values)};
  }

  static float contrast(simd::Vec<Channels> a, simd::Vec<Channels> b) {
    return simd::GetLane(simd::SumOfLanes(Channels(), simd::AbsDiff(a, b)));
  }

  bool differ(const Rated& a, const Rated& b) const {
    return contrast(a.perceived, b.perceived) >= settings_.threshold;
  }

  Vec2 jittered(const Vec2& position, double scale) const {
    return settings_.jitter > 0 ? position + jitter_at(position) * (settings_.jitter * scale) : position;
  }

  /// Whether a pixel needs more samples depends on those that its neighbours got. But one at an edge
  /// nearly always does, and many pixels' samples fill a packet.
  void supersample_edges(const PixelRect& tile) {
    std::uint64_t edges[grid_side] = {};
    for (int y = 1; y <= tile.height(); ++y) {
      for (int x = 1; x <= tile.width(); ++x) {
        const auto beside = static_cast<std::uint64_t>(contrast(perceived_[y][x], perceived_[y][x - 1]) >=
                                                       settings_.threshold);
        const auto above = static_cast<std::uint64_t>(contrast(perceived_[y][x], perceived_[y - 1][x]) >=
                                                      settings_.threshold);
        edges[y] |= (3 * beside | 2 * above) << (x - 1);
        edges[y - 1] |= above << x;
      }
    }
    constexpr int side = neighbourhood;
    for (int top = 0; top < tile.height(); top += side) {
      for (int left = 0; left < tile.width(); left += side) {
        for (int y = top; y < std::min(top + side, tile.height()); ++y) {
          for (std::uint64_t bits = edges[y + 1] >> (left + 1) & ((1U << side) - 1); bits != 0;
               bits &= bits - 1)
            ask(tile, left + std::countr_zero(bits), y);
        }
      }
    }
    supersample_asked();
  }

  /// The sample of the grid that is the pixel's first once more, or -1.
  int repeats_first() const {
    return settings_.jitter <= 0 && settings_.depth % 2 == 1 ? settings_.depth * settings_.depth / 2 : -1;
  }

  /// For the entry of `means_` at this place in the tile.
  void ask(const PixelRect& tile, int x, int y) {
    if ((asked_ever_[y] >> x & 1) != 0) return;
    asked_ever_[y] |= std::uint64_t{1} << x;
    const int side = settings_.depth;
    if (positions_.size() >= SampleSource::most_asked) supersample_asked();
    const Vec2 centre = Vec2(tile.left + x, tile.top + y) + 0.5;
    for (int n = 0, skipped = repeats_first(); n < side * side; ++n) {
      if (n != skipped) positions_.push_back(jittered(centre + offsets_[n] - 0.5, 1.0 / side));
    }
    asked_.emplace_back(x, y);
  }

  void supersample_asked() {
    const int count = settings_.depth * settings_.depth;
    const Pixel* sample = see_asked();
    for (const glm::ivec2& place : asked_) {
      const Pixel& first = grid_[place.y + 1][place.x + 1];
      Pixel sum = first;
      for (int n = 0, repeated = repeats_first(); n < count; ++n)
        sum = sum + (n == repeated ? first : *sample++);
      means_[place.y][place.x] = sum / static_cast<float>(count + 1);
    }
    asked_.clear();
  }

  /// Empties `positions_`. The result lasts until the next call.
  const Pixel* see_asked() {
    samples_.resize(positions_.size());
    if (!positions_.empty()) eye_.see(positions_, samples_.data());
    positions_.clear();
    return samples_.data();
  }

  /// Adds a square to its pixel, or else to those that must be quartered.
  void settle(const Square& square, int halvings, std::vector<Square>& uneven) const {
    const auto& [a, b, c, d] = square.corners;
    if (halvings + 1 < settings_.depth &&
        (differ(a, b) || differ(a, c) || differ(a, d) || differ(b, c) || differ(b, d) || differ(c, d)))
      return uneven.push_back(square);
    *square.sum =
        *square.sum + (a.pixel + b.pixel + c.pixel + d.pixel) / static_cast<float>(4 << 2 * halvings);
  }

  /// The quarters have been halved so many times.
  void quarter(std::span<const Square> squares, int halvings) {
    static constexpr std::array<Vec2, 5> new_corners{{{1, 0}, {0, 1}, {1, 1}, {2, 1}, {1, 2}}};
    const double side = 1.0 / (1 << halvings);
    std::vector<Square> uneven;
    while (!squares.empty()) {
      const auto some =
          squares.first(std::min(squares.size(), SampleSource::most_asked / new_corners.size()));
      squares = squares.subspan(some.size());
      for (const Square& square : some) {
        for (const Vec2& corner : new_corners)
          positions_.push_back(jittered(square.top_left + corner * side, 1.0 / ((1 << settings_.depth) + 1)));
      }
      const Pixel* sample = see_asked();
      for (const auto& [top_left, sum, corners] : some) {
        const auto& [a, b, c, d] = corners;
        const Rated top = rate(*sample++), left = rate(*sample++), middle = rate(*sample++);
        const Rated right = rate(*sample++), bottom = rate(*sample++);
        settle({top_left, sum, {a, top, left, middle}}, halvings, uneven);
        settle({top_left + Vec2(side, 0), sum, {top, b, middle, right}}, halvings, uneven);
        settle({top_left + Vec2(0, side), sum, {left, middle, c, bottom}}, halvings, uneven);
        settle({top_left + side, sum, {middle, right, bottom, d}}, halvings, uneven);
      }
      quarter(uneven, halvings + 1);
      uneven.clear();
    }
  }

  SampleSource& eye_;
  const Antialiasing& settings_;
  float exponent_;
  Pixel grid_[grid_side][grid_side];  ///< The first samples.
  simd::Vec<Channels> perceived_[grid_side][grid_side];
  std::vector<Vec2> positions_;  ///< Of the samples that are asked for.
  std::vector<Pixel> samples_;

  // For method 1.
  Pixel means_[Renderer::tile_side][Renderer::tile_side];
  std::uint64_t asked_ever_[Renderer::tile_side] = {};  ///< A bit for each pixel.
  Vec2 offsets_[packet_size];
  std::vector<glm::ivec2> asked_;
};

}  // namespace

void render_pixels(SampleSource& source, const Antialiasing& settings, const GlobalSettings& scene,
                   const PixelRect& tile, Film& film) {
  if (settings.on && settings.method == 3) return sample_stochastically(source, settings, scene, tile, film);
  if (settings.on) {
    Antialiaser antialiaser(source, settings, scene);
    return settings.method == 2 ? antialiaser.subdivide_corners(tile, film)
                                : antialiaser.compare_neighbours(tile, film);
  }
  source.see_grid(Vec2(tile.left, tile.top) + 0.5, tile.width(), tile.height(), &film.at(tile.left, tile.top),
                  film.width);
}

}  // namespace sdl::classic
