#include "core/noise/noise.h"

#include <hwy/highway.h>

#include <utility>

#include "core/noise/batch.h"
#include "core/noise/cell.h"
#include "core/noise/octaves.h"

namespace sdl {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

// Lanes hold the four terms of a ramp, or of up to four ramps side by side. What multiplies a corner's terms
// is a product of one factor per axis, so the eight corners fold together in fourteen multiplications.
using OneRamp = simd::FixedTag<float, 4>;
using ManyRamps = simd::CappedTag<float, 16>;

template <class Tag>
HWY_INLINE simd::Vec<Tag> eased(Tag lanes, simd::Vec<Tag> t) {
  return t * t * simd::NegMulAdd(simd::Set(lanes, 2), t, simd::Set(lanes, 3));
}

HWY_INLINE float sum_of_terms(simd::Vec<OneRamp> terms) {
  return simd::GetLane(simd::SumOfLanes(OneRamp(), terms));
}

template <class Tag>
struct AxisFactors {
  simd::Vec<Tag> low;
  simd::Vec<Tag> high;

  HWY_INLINE AxisFactors(int axis, simd::Vec<Tag> t, simd::Vec<Tag> weight) {
    alignas(16) static constexpr float slope_terms[3][4] = {{0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    alignas(16) static constexpr float other_terms[3][4] = {{0.5F, 0, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, 0}};
    const Tag lanes;
    const auto slope_term = simd::LoadDup128(lanes, slope_terms[axis]);

    const auto from_low = simd::MulAdd(slope_term, t, simd::LoadDup128(lanes, other_terms[axis]));
    low = simd::NegMulAdd(from_low, weight, from_low);
    high = (from_low - slope_term) * weight;
  }

  HWY_INLINE simd::Vec<Tag> mix(simd::Vec<Tag> at_low, simd::Vec<Tag> at_high) const {
    return simd::MulAdd(low, at_low, high * at_high);
  }
};

template <class Tag>
HWY_INLINE simd::Vec<Tag> mix_corners(const AxisFactors<Tag>& x, const AxisFactors<Tag>& y,
                                      const AxisFactors<Tag>& z, const float* const (&ramps)[2][2][2],
                                      std::size_t first) {
  const auto edge = [&](int i, int j) {
    return z.mix(simd::LoadU(Tag(), ramps[i][j][0] + first), simd::LoadU(Tag(), ramps[i][j][1] + first));
  };
  return x.mix(y.mix(edge(0, 0), edge(0, 1)), y.mix(edge(1, 0), edge(1, 1)));
}

/// The blended ramps from term `first` on. The four lanes of each are still to be added up.
template <class Tag>
HWY_INLINE simd::Vec<Tag> blend_terms(Tag lanes, const NoiseCell& cell, std::size_t first = 0) {
  const auto factors = [&](int axis, double position) {
    const auto t = simd::Set(lanes, static_cast<float>(position));
    return AxisFactors<Tag>(axis, t, eased(lanes, t));
  };
  return mix_corners(factors(0, cell.position.x), factors(1, cell.position.y), factors(2, cell.position.z),
                     cell.ramps, first);
}

HWY_INLINE double blend(const NoiseCell& cell) { return sum_of_terms(blend_terms(OneRamp(), cell)); }

/// The three ramps of vector noise for each hash, each row in a cache line of its own.
struct VectorRamps {
  alignas(64) float rows[256][16] = {};

  VectorRamps() {
    for (int hash = 0; hash < 256; ++hash) std::copy_n(&noise_ramps[hash], 12, rows[hash]);
  }
};

const VectorRamps vector_ramps;

/// Where the octaves of a point lie in the lattice of generators 1 and 2, worked out with one in each lane.
class OctaveCells {
 public:
  HWY_INLINE OctaveCells(const Vec3& point, double lambda, std::size_t count) {
    alignas(64) static constexpr double doublings[room] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
    alignas(64) double powers[room];
    if (lambda != 2) {
      double power = 1;
      for (double& slot : powers) slot = std::exchange(power, power * lambda);
    }
    const simd::CappedTag<double, 8> wide;
    const simd::Rebind<float, decltype(wide)> narrow;
    const simd::RebindToUnsigned<decltype(wide)> whole;
    for (std::size_t first = 0; first < count; first += simd::Lanes(wide)) {
      const auto frequency = simd::Load(wide, (lambda == 2 ? doublings : powers) + first);
#pragma GCC unroll 3
      for (int axis = 0; axis < 3; ++axis) {
        const auto scaled = frequency * simd::Set(wide, component(point, axis));
        const auto corner = simd::Floor(scaled);
        const auto position = simd::DemoteTo(narrow, scaled - corner);
        const auto index = simd::BitCast(whole, corner + simd::Set(wide, 0x1.8p52 + hash_origin));
        const auto mask = simd::Set(whole, lattice_period - 1);
        simd::Store(index & mask, whole, indices_[axis][0] + first);
        simd::Store((index + simd::Set(whole, 1)) & mask, whole, indices_[axis][1] + first);
        simd::Store(position, narrow, positions_[axis] + first);
        simd::Store(eased(narrow, position), narrow, weights_[axis] + first);
      }
    }
  }

  /// Like `blend_terms`. `ramps_of(hash)` points to the terms that fill the lanes.
  template <class Tag, class RampsOf>
  HWY_INLINE simd::Vec<Tag> blend(Tag lanes, std::size_t octave, RampsOf ramps_of) const {
    const auto factors = [&](int axis) {
      return AxisFactors<Tag>(axis, simd::Set(lanes, positions_[axis][octave]),
                              simd::Set(lanes, weights_[axis][octave]));
    };
    const float* ramps[2][2][2];
    const auto& table = lattice_permutation;
#pragma GCC unroll 8
    for (unsigned n = 0; n < 8; ++n) {
      const unsigned i = n / 4, j = n / 2 % 2, k = n % 2;
      const std::uint64_t column = table[table[indices_[0][i][octave]] ^ indices_[1][j][octave]];
      ramps[i][j][k] = ramps_of(table[column ^ indices_[2][k][octave]] % 256);
    }
    return mix_corners(factors(0), factors(1), factors(2), ramps, 0);
  }

 private:
  static constexpr int room = 16;

  alignas(64) std::uint64_t indices_[3][2][room];  ///< Of each axis's low and high corner.
  alignas(64) float positions_[3][room];
  alignas(64) float weights_[3][room];
};

/// Adds up octaves of vector noise in lanes, and across lanes only once.
class VectorSum {
 public:
  /// `blend(first)` gives the blended ramps from term `first` on.
  template <class Blend>
  HWY_INLINE void add(float weight, Blend blend) {
    const ManyRamps lanes;
#pragma GCC unroll 3
    for (std::size_t first = 0; first < 12; first += simd::Lanes(lanes)) {
      const auto sum = simd::Load(lanes, terms_ + first);
      simd::Store(simd::MulAdd(blend(first), simd::Set(lanes, weight), sum), lanes, terms_ + first);
    }
  }

  HWY_INLINE Vec3 total() const {
    const auto ramp = [&](int first) { return sum_of_terms(simd::Load(OneRamp(), terms_ + first)); };
    return {ramp(0), ramp(4), ramp(8)};
  }

 private:
  alignas(64) float terms_[16] = {};
};

HWY_INLINE double octave(const Vec3& point, int generator) {
  return noise_from_blend(generator == 3 ? blend(gradient_cell(point)) : blend(hashed_cell(point)),
                          generator);
}

using ManyPoints = simd::CappedTag<float, batch_size>;
using PointLanes = simd::Vec<ManyPoints>;

/// With a point in each lane, all of them in one cell.
HWY_INLINE PointLanes blend_points(const NoiseCell& cell, PointLanes x, PointLanes y, PointLanes z) {
  const auto all = [](float value) { return simd::Set(ManyPoints(), value); };
  const auto mix = [&](PointLanes t, PointLanes low, PointLanes high) {
    return simd::MulAdd(t * t * simd::NegMulAdd(all(2), t, all(3)), high - low, low);
  };
  const auto height = [&](int i, int j, int k) {
    const float* ramp = cell.ramps[i][j][k];
    const auto along_z = simd::MulAdd(all(ramp[3]), k == 0 ? z : z - all(1), all(ramp[0]) * all(0.5F));
    const auto along_y = simd::MulAdd(all(ramp[2]), j == 0 ? y : y - all(1), along_z);
    return simd::MulAdd(all(ramp[1]), i == 0 ? x : x - all(1), along_y);
  };
  const auto edge = [&](int i, int j) { return mix(z, height(i, j, 0), height(i, j, 1)); };
  return mix(x, mix(y, edge(0, 0), edge(0, 1)), mix(y, edge(1, 0), edge(1, 1)));
}

/// Gives the positions within their cells, and returns a bit for each point that is not in the same cell as
/// the one before.
HWY_INLINE unsigned split_cells(const Batch& coordinates, double shift, float* positions) {
  const simd::CappedTag<double, 8> lanes;
  const simd::Rebind<float, decltype(lanes)> narrow;
  unsigned changes = 0;
  const auto shifted = [&](std::size_t i) {
    return simd::LoadU(lanes, &coordinates[i]) + simd::Set(lanes, shift);
  };
  for (std::size_t i = 0; i < batch_size; i += simd::Lanes(lanes)) {
    const auto corners = simd::Floor(shifted(i));
    simd::Store(simd::DemoteTo(narrow, shifted(i) - corners), narrow, positions + i);
    // The last group overlaps the one before, so as to stay within the batch.
    const std::size_t left = std::min(i, batch_size - 1 - simd::Lanes(lanes));
    std::uint8_t bits[8];
    simd::StoreMaskBits(lanes, simd::Ne(simd::Floor(shifted(left)), simd::Floor(shifted(left + 1))), bits);
    changes |= unsigned{bits[0]} << (left + 1);
  }
  return changes;
}

}  // namespace

HWY_FLATTEN void noise(const Batch& x, const Batch& y, const Batch& z, int generator, Batch& results) {
  const ManyPoints lanes;
  const double shift = generator == 3 ? gradient_shift : 0;
  alignas(64) float positions[3][batch_size];
  alignas(64) float blends[batch_size];
  const unsigned changes = split_cells(x, shift, positions[0]) | split_cells(y, shift, positions[1]) |
                           split_cells(z, shift, positions[2]);
  for (std::size_t first = 0; first < batch_size; first += simd::Lanes(lanes)) {
    const auto load = [&](int axis) { return simd::Load(lanes, positions[axis] + first); };
    auto blended = simd::Zero(lanes);
    // Each run of points in one cell fills the lanes from its start on.
    for (unsigned runs = (changes >> first | 1) & ((1U << simd::Lanes(lanes)) - 1); runs != 0;
         runs &= runs - 1) {
      const std::size_t lane = std::countr_zero(runs);
      const NoiseCell cell = noise_cell({x[first + lane], y[first + lane], z[first + lane]}, generator);
      blended =
          simd::IfThenElse(simd::FirstN(lanes, lane), blended, blend_points(cell, load(0), load(1), load(2)));
    }
    simd::Store(blended, lanes, blends + first);
  }
  for (int i = 0; i < batch_size; ++i) results[i] = noise_from_blend(blends[i], generator);
}

HWY_FLATTEN double noise(const Vec3& point, int generator) { return octave(point, generator); }

HWY_FLATTEN Vec3 vector_noise(const Vec3& point) {
  VectorSum sum;
  const NoiseCell cell = hashed_cell(point);
  sum.add(1, [&](std::size_t first) { return blend_terms(ManyRamps(), cell, first); });
  return sum.total();
}

HWY_FLATTEN void noise_octaves(const Vec3& point, double lambda, int generator, std::span<float> results) {
  if (generator == 3) {
    double frequency = 1;
    for (float& result : results)
      result = noise(point * std::exchange(frequency, frequency * lambda), generator);
    return;
  }
  const OctaveCells cells(point, lambda, results.size());
  const auto lift = simd::Set(OneRamp(), noise_lift(generator));
  const auto scale = simd::Set(OneRamp(), noise_scale(generator));
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto terms = cells.blend(OneRamp(), i, [](unsigned hash) { return &noise_ramps[hash]; });
    const auto value = simd::MulAdd(simd::SumOfLanes(OneRamp(), terms), scale, lift);
    results[i] = simd::GetLane(simd::Clamp(value, simd::Zero(OneRamp()), simd::Set(OneRamp(), 1)));
  }
}

HWY_FLATTEN Vec3 vector_turbulence(const Vec3& point, const Turbulence& shape) {
  VectorSum sum;
  const int count = std::clamp(shape.octaves, 1, most_octaves);
  const OctaveCells cells(point, shape.lambda, count);
  float weight = 1;
  for (int i = 0; i < count; ++i, weight *= shape.omega) {
    sum.add(weight, [&](std::size_t first) {
      return cells.blend(ManyRamps(), i, [&](unsigned hash) { return vector_ramps.rows[hash] + first; });
    });
  }
  return sum.total();
}

}  // namespace sdl
