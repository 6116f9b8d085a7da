#include "core/noise.h"

#include <hwy/highway.h>

#include "core/noise_batch.h"
#include "core/noise_cell.h"

namespace sdl {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

// Lanes hold the four terms of a ramp, or of up to four ramps side by side. What multiplies a corner's terms
// is a product of one factor per axis, so the eight corners fold together in fourteen multiplications.
using OneRamp = simd::FixedTag<float, 4>;
using ManyRamps = simd::CappedTag<float, 16>;

template <class Tag>
struct AxisFactors {
  simd::Vec<Tag> low;
  simd::Vec<Tag> high;

  HWY_INLINE AxisFactors(int axis, double position) {
    alignas(16) static constexpr float slope_terms[3][4] = {{0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    alignas(16) static constexpr float other_terms[3][4] = {{0.5F, 0, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, 0}};
    const Tag lanes;
    const auto slope_term = simd::LoadDup128(lanes, slope_terms[axis]);
    const auto t = simd::Set(lanes, static_cast<float>(position));
    const auto weight = t * t * simd::NegMulAdd(simd::Set(lanes, 2), t, simd::Set(lanes, 3));
    const auto from_low = simd::MulAdd(slope_term, t, simd::LoadDup128(lanes, other_terms[axis]));
    low = simd::NegMulAdd(from_low, weight, from_low);
    high = (from_low - slope_term) * weight;
  }

  HWY_INLINE simd::Vec<Tag> mix(simd::Vec<Tag> at_low, simd::Vec<Tag> at_high) const {
    return simd::MulAdd(low, at_low, high * at_high);
  }
};

/// The blended ramps from term `first` on. The four lanes of each are still to be added up.
template <class Tag>
HWY_INLINE simd::Vec<Tag> blend_terms(Tag lanes, const NoiseCell& cell, std::size_t first = 0) {
  const AxisFactors<Tag> x(0, cell.position.x), y(1, cell.position.y), z(2, cell.position.z);
  const auto edge = [&](int i, int j) {
    return z.mix(simd::LoadU(lanes, cell.ramps[i][j][0] + first),
                 simd::LoadU(lanes, cell.ramps[i][j][1] + first));
  };
  return x.mix(y.mix(edge(0, 0), edge(0, 1)), y.mix(edge(1, 0), edge(1, 1)));
}

HWY_INLINE double blend(const NoiseCell& cell) {
  return simd::GetLane(simd::SumOfLanes(OneRamp(), blend_terms(OneRamp(), cell)));
}

/// Adds up octaves of vector noise in lanes, and across lanes only once.
class VectorSum {
 public:
  HWY_INLINE void add(const Vec3& point, float weight) {
    const ManyRamps lanes;
    const NoiseCell cell = hashed_cell(point);
#pragma GCC unroll 3
    for (std::size_t first = 0; first < 12; first += simd::Lanes(lanes)) {
      const auto sum = simd::Load(lanes, terms_ + first);
      simd::Store(simd::MulAdd(blend_terms(lanes, cell, first), simd::Set(lanes, weight), sum), lanes,
                  terms_ + first);
    }
  }

  HWY_INLINE Vec3 total() const {
    const auto ramp = [&](int first) {
      return simd::GetLane(simd::SumOfLanes(OneRamp(), simd::Load(OneRamp(), terms_ + first)));
    };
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
  sum.add(point, 1);
  return sum.total();
}

HWY_FLATTEN double turbulence(const Vec3& point, const Turbulence& shape, int generator) {
  double sum = 0;
  double frequency = 1;
  double weight = 1;
  for (int i = 0; i < shape.octaves; ++i, frequency *= shape.lambda, weight *= shape.omega) {
    const double value = octave(point * frequency, generator);
    sum += weight * (generator == 1 ? value : 2 * value - 0.5);
    if (i == 0) sum = saturate(sum);
  }
  return sum;
}

HWY_FLATTEN Vec3 vector_turbulence(const Vec3& point, const Turbulence& shape) {
  VectorSum sum;
  double frequency = 1;
  float weight = 1;
  for (int i = 0; i < shape.octaves; ++i, frequency *= shape.lambda, weight *= shape.omega) {
    sum.add(point * frequency, weight);
  }
  return sum.total();
}

}  // namespace sdl
