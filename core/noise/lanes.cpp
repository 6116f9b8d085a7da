#include "core/noise/lanes.h"

#include <hwy/highway.h>

#include "core/noise/cell.h"

namespace sdl {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

/// One coordinate of a row's points, within their cells.
template <class RowTag>
struct RowAxis {
  using RowLanes = simd::Vec<RowTag>;

  RowLanes from_corner[2];  ///< Doubled, since a ramp holds twice its height.
  RowLanes weight;
  RowLanes cell;

  HWY_INLINE explicit RowAxis(RowLanes coordinate) : cell(simd::Floor(coordinate)) {
    const RowLanes t = coordinate - cell;
    from_corner[0] = t + t;
    from_corner[1] = from_corner[0] - simd::Set(RowTag(), 2);
    weight = t * t * (simd::Set(RowTag(), 3) - from_corner[0]);
  }

  HWY_INLINE RowLanes mix(RowLanes low, RowLanes high) const { return simd::MulAdd(weight, high - low, low); }
};

/// As many neighbouring lanes as a SIMD register holds. Their places are relative to the first one's, so
/// that single precision will do.
template <class RowTag>
class CellRow {
 public:
  using RowLanes = simd::Vec<RowTag>;
  static constexpr int row_width = simd::MaxLanes(RowTag());

  HWY_INLINE static RowLanes across_row(float value) { return simd::Set(RowTag(), value); }

  HWY_INLINE CellRow(const Packet<Vec3>& points, int first) : anchor_(points[first]) {
    const auto relative = [&](const Packet<double>& coordinates) {
      alignas(64) float offsets[row_width];
#pragma omp simd
      for (int i = 0; i < row_width; ++i)
        offsets[i] = static_cast<float>(coordinates[first + i] - coordinates[first]);
      return simd::Load(RowTag(), offsets);
    };
    x_ = relative(points.x);
    y_ = relative(points.y);
    z_ = relative(points.z);
  }

  /// Whether the points lie in so few cells that a blend of the row for each beats one for each point.
  HWY_INLINE bool is_compact(double frequency) const {
    const RowLanes apart = simd::Abs(x_) + simd::Abs(y_) + simd::Abs(z_);
    return simd::AllTrue(RowTag(), apart * across_row(static_cast<float>(std::abs(frequency))) <
                                       across_row(row_width > 8 ? 3.5F : 2.5F));
  }

  /// Twice the blend of each of the first `Ramps` ramps. The row must be compact.
  template <int Ramps>
  HWY_INLINE void blend(double frequency, RowLanes (&blends)[Ramps]) const {
    const Vec3 corner = floor(anchor_ * frequency);
    const Vec3f start(anchor_ * frequency - corner);
    const RowLanes scale = across_row(static_cast<float>(frequency));
    const RowAxis<RowTag> x(simd::MulAdd(x_, scale, across_row(start.x)));
    const RowAxis<RowTag> y(simd::MulAdd(y_, scale, across_row(start.y)));
    const RowAxis<RowTag> z(simd::MulAdd(z_, scale, across_row(start.z)));

    // A byte for each axis's cell, counted from a few before the anchor's.
    constexpr int before = 8;
    const simd::RebindToSigned<RowTag> whole;
    const auto keys =
        simd::ConvertTo(whole, simd::MulAdd(simd::MulAdd(z.cell, across_row(256), y.cell), across_row(256),
                                            x.cell + across_row(before * 0x010101)));
    alignas(64) std::int32_t key_of[row_width];
    simd::Store(keys, whole, key_of);
    const auto index = [](double anchor_cell, std::int32_t byte) {
      return lattice_index(anchor_cell) + (hash_origin - before) + (byte & 255);
    };

    for (RowLanes& blend : blends) blend = across_row(0);
    for (unsigned left = (1U << row_width) - 1; left != 0;) {
      const std::int32_t key = key_of[std::countr_zero(left)];
      const auto in_cell = simd::RebindMask(RowTag(), keys == simd::Set(whole, key));
      const float* ramps[2][2][2];
      hash_corners(index(corner.x, key), index(corner.y, key >> 8), index(corner.z, key >> 16),
                   [&](int i, int j, int k, unsigned hash) { ramps[i][j][k] = &noise_ramps[hash]; });
#pragma GCC unroll 3
      for (int nth = 0; nth < Ramps; ++nth) {
        const auto height = [&](int i, int j, int k) {
          const float* const ramp = ramps[i][j][k] + 4 * nth;
          const RowLanes along_x = simd::MulAdd(across_row(ramp[1]), x.from_corner[i], across_row(ramp[0]));
          const RowLanes along_y = simd::MulAdd(across_row(ramp[2]), y.from_corner[j], along_x);
          return simd::MulAdd(across_row(ramp[3]), z.from_corner[k], along_y);
        };
        const auto edge = [&](int i, int j) { return z.mix(height(i, j, 0), height(i, j, 1)); };
        const RowLanes blend = x.mix(y.mix(edge(0, 0), edge(0, 1)), y.mix(edge(1, 0), edge(1, 1)));
        blends[nth] = simd::IfThenElse(in_cell, blend, blends[nth]);
      }
      std::uint8_t done[8];
      simd::StoreMaskBits(RowTag(), in_cell, done);
      left &= ~(done[0] | (row_width > 8 ? unsigned{done[1]} << 8 : 0));
    }
  }

 private:
  Vec3 anchor_;
  RowLanes x_, y_, z_;
};

/// Calls `use(tag, first, fresh)` for rows that cover the lanes. The last may overlap the one before, up to
/// lane `fresh`. Returns how many lanes are covered: too few are left for single points.
template <class Use>
HWY_INLINE int for_each_row(int count, Use use) {
  int fresh = 0;
  const auto cover = [&](auto tag, int most_left) {
    constexpr int width = simd::MaxLanes(decltype(tag)());
    for (; count >= width && count - fresh > most_left; fresh += width)
      use(tag, std::min(fresh, count - width), fresh);
  };
  cover(simd::CappedTag<float, 16>(), 10);
  cover(simd::CappedTag<float, 8>(), 2);
  return fresh;
}

}  // namespace

HWY_FLATTEN void noise_octaves(const Packet<Vec3>& points, int count, double lambda, int generator,
                               std::span<Packet<float>> results) {
  const auto singly = [&](int lane, std::size_t first_octave, double frequency) {
    float values[most_octaves];
    const std::size_t octaves = results.size() - first_octave;
    noise_octaves(points[lane] * frequency, lambda, generator, std::span(values, octaves));
    for (std::size_t i = 0; i < octaves; ++i) results[first_octave + i].set(lane, values[i]);
  };
  int lane = for_each_row(generator == 3 ? 0 : count, [&]<class RowTag>(RowTag tag, int first, int fresh) {
    const CellRow<RowTag> row(points, first);
    const auto scale = simd::Set(tag, static_cast<float>(noise_scale(generator) / 2));
    const auto lift = simd::Set(tag, static_cast<float>(noise_lift(generator)));
    std::size_t octave = 0;
    double frequency = 1;
    for (; octave < results.size() && row.is_compact(frequency); ++octave, frequency *= lambda) {
      simd::Vec<RowTag> blend[1];
      row.blend(frequency, blend);
      simd::StoreU(simd::Clamp(simd::MulAdd(blend[0], scale, lift), simd::Zero(tag), simd::Set(tag, 1)), tag,
                   results[octave].values + first);
    }
    for (; octave < results.size() && fresh < first + CellRow<RowTag>::row_width; ++fresh)
      singly(fresh, octave, frequency);
  });
  for (; lane < count; ++lane) singly(lane, 0, 1);
}

HWY_FLATTEN void turbulence(const Packet<Vec3>& points, int count, const Turbulence& shape, int generator,
                            Packet<double>& results) {
  Packet<float> values[most_octaves];
  const int octaves = std::clamp(shape.octaves, 1, most_octaves);
  noise_octaves(points, count, shape.lambda, generator, std::span(values, octaves));
  const auto term = [&, gain = generator == 1 ? 1.0F : 2.0F](int octave, int lane) {
    return gain * values[octave][lane] - 0.5F * (gain - 1);
  };
  Packet<float> sums;
  compute(sums, count, [&](int lane) { return std::min(std::max(term(0, lane), 0.0F), 1.0F); });
  float weight = shape.omega;
  for (int i = 1; i < octaves; ++i, weight *= shape.omega)
    compute(sums, count, [&](int lane) { return sums[lane] + weight * term(i, lane); });
  compute(results, count, [&](int lane) { return sums[lane]; });
}

HWY_FLATTEN void vector_turbulence(const Packet<Vec3>& points, int count, const Turbulence& shape,
                                   Packet<Vec3>& results) {
  const int octaves = std::clamp(shape.octaves, 1, most_octaves);
  int lane = for_each_row(count, [&]<class RowTag>(RowTag tag, int first, int fresh) {
    const CellRow<RowTag> row(points, first);
    simd::Vec<RowTag> sums[3] = {simd::Zero(tag), simd::Zero(tag), simd::Zero(tag)};
    int octave = 0;
    double frequency = 1;
    float weight = 1;
    for (; octave < octaves && row.is_compact(frequency);
         ++octave, frequency *= shape.lambda, weight *= shape.omega) {
      simd::Vec<RowTag> blends[3];
      row.blend(frequency, blends);
      for (int axis = 0; axis < 3; ++axis)
        sums[axis] = simd::MulAdd(blends[axis], simd::Set(tag, weight / 2), sums[axis]);
    }
    alignas(64) float coarse[3][CellRow<RowTag>::row_width];
    for (int axis = 0; axis < 3; ++axis) simd::Store(sums[axis], tag, coarse[axis]);
    const Turbulence rest{octaves - octave, shape.omega, shape.lambda};
    for (int i = fresh - first; i < CellRow<RowTag>::row_width; ++i) {
      const Vec3 fine = rest.octaves > 0 ? vector_turbulence(points[first + i] * frequency, rest) : Vec3(0);
      results.set(first + i, Vec3(coarse[0][i], coarse[1][i], coarse[2][i]) + double{weight} * fine);
    }
  });
  for (; lane < count; ++lane) results.set(lane, vector_turbulence(points[lane], shape));
}

}  // namespace sdl
