#pragma once

#include "core/color.h"
#include "core/math/power.h"
#include "core/math/transform.h"

// A packet holds one value for each of up to N rays, its lanes, stored by component. Work on packets is a
// series of short loops, which the compiler turns into SIMD code. With N = 1 the loops vanish, so the same
// source serves single rays.
namespace sdl {

inline constexpr int packet_size = 88;

/// The most lanes that this build uses.
inline constexpr int widest_packet = on_device ? 1 : packet_size;
/// With fewer lanes, single rays are quicker.
inline constexpr int fewest_lanes = 4;

/// How many lanes are in use. At a width of 1, that one always is.
template <int N>
class LaneCount {
 public:
  SDL_KERNEL constexpr LaneCount(int value = 1) : value_(value) {}
  SDL_KERNEL constexpr operator int() const { return N == 1 ? 1 : value_; }

 private:
  int value_;
};

/// As a parameter, it takes its width from the packets beside it.
template <int N>
using Count = std::type_identity_t<LaneCount<N>>;

/// Something of the scene that all the lanes read. A loop becomes SIMD code only over a copy, which for one
/// lane would cost more than the work.
template <class T, int N>
using Uniform = std::conditional_t<N == 1, const T&, const T>;

/// Loops go over whole rows of lanes, and so have no slow end.
inline constexpr int lane_row = 8;
static_assert(packet_size % lane_row == 0);

constexpr int in_whole_rows(int count) { return (count + lane_row - 1) & -lane_row; }

/// The calls of `body(lane)` must not depend on each other. To become SIMD code, it must have no loop of its
/// own, and should capture what it reads of the scene by value. It is also called for the unused lanes of the
/// last row, which hold anything: it must use no lane's value as an index, and may write only to packets.
template <class Body>
[[gnu::always_inline]] inline void for_each_lane(int count, Body body) {
  const int padded = in_whole_rows(count);
#pragma omp simd
  for (int lane = 0; lane < padded; ++lane) body(lane);
}

template <class Body>
SDL_KERNEL [[gnu::always_inline]] inline void for_each_lane(LaneCount<1>, const Body& body) {
  body(0);
}

template <class Test>
[[gnu::always_inline]] inline int count_lanes(int count, Test test) {
  // A reduction would get no SIMD code for its last row.
  alignas(32) int passes[packet_size];
  for_each_lane(count, [&](int lane) { passes[lane] = (test(lane) ? 1 : 0) & (lane < count ? 1 : 0); });
  using Row = int __attribute__((vector_size(4 * lane_row), may_alias));
  Row sums{};
  for (int first = 0; first < count; first += lane_row) sums += *reinterpret_cast<const Row*>(passes + first);
  sums += __builtin_shufflevector(sums, sums, 4, 5, 6, 7, 0, 1, 2, 3);
  sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1, 4, 5, 6, 7);
  const int passed = sums[0] + sums[1];
  return passed;
}

template <class Test>
SDL_KERNEL [[gnu::always_inline]] inline int count_lanes(LaneCount<1>, const Test& test) {
  return test(0) ? 1 : 0;
}

/// Adds up `term(lane)` over the lanes in use, in the same order on any processor.
template <class Term>
[[gnu::always_inline]] inline float sum_lanes(int count, Term term) {
  alignas(32) float terms[packet_size];
  for_each_lane(count, [&](int lane) {
    const float value = term(lane);
    terms[lane] = lane < count ? value : 0;
  });
  using Row = float __attribute__((vector_size(4 * lane_row), may_alias));
  Row sums{};
  for (int first = 0; first < count; first += lane_row) sums += *reinterpret_cast<const Row*>(terms + first);
  sums += __builtin_shufflevector(sums, sums, 4, 5, 6, 7, 0, 1, 2, 3);
  sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1, 4, 5, 6, 7);
  return sums[0] + sums[1];
}

/// Its lanes start with no value.
template <class T, int N = packet_size>
struct Packet {
  alignas(N > 1 ? lane_row * alignof(T) : alignof(T)) T values[N];

  // This emits nothing. It keeps GCC from warning that a packet of no lanes would be passed on unset.
  SDL_KERNEL Packet() {
#ifndef __CUDACC__
    if constexpr (N > 1) asm("" : "=m"(values));
#endif
  }

  SDL_KERNEL T operator[](int lane) const { return values[N > 1 ? lane : 0]; }
  SDL_KERNEL void set(int lane, T value) { values[N > 1 ? lane : 0] = value; }
};

template <class T, int N>
struct Packet<glm::vec<2, T>, N> {
  Packet<T, N> x, y;

  SDL_KERNEL glm::vec<2, T> operator[](int lane) const { return {x[lane], y[lane]}; }
  SDL_KERNEL void set(int lane, const glm::vec<2, T>& value) { x.set(lane, value.x), y.set(lane, value.y); }
};

template <class T, int N>
struct Packet<glm::vec<3, T>, N> {
  Packet<T, N> x, y, z;

  SDL_KERNEL glm::vec<3, T> operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }
  SDL_KERNEL void set(int lane, const glm::vec<3, T>& value) {
    x.set(lane, value.x), y.set(lane, value.y), z.set(lane, value.z);
  }
};

template <int N>
struct Packet<Color, N> {
  Packet<Rgb, N> rgb;
  Packet<float, N> filter, transmit;

  SDL_KERNEL Color operator[](int lane) const { return {rgb[lane], filter[lane], transmit[lane]}; }
  SDL_KERNEL void set(int lane, const Color& value) {
    rgb.set(lane, value.rgb), filter.set(lane, value.filter), transmit.set(lane, value.transmit);
  }
};

template <class T>
SDL_KERNEL Packet<T, 1> packet_of(const T& value) {
  Packet<T, 1> packet;
  packet.set(0, value);
  return packet;
}

/// Sets each lane to `value_of(lane)`.
template <class T, int N, class ValueOf>
SDL_KERNEL [[gnu::always_inline]] inline void compute(Packet<T, N>& packet, Count<N> count,
                                                      ValueOf value_of) {
  if constexpr (N == 1) {
    packet.set(0, value_of(0));
  } else {
    for_each_lane(count, [&packet, value_of](int lane) { packet.set(lane, value_of(lane)); });
  }
}

template <class T, int N>
SDL_KERNEL [[gnu::always_inline]] inline void fill(Packet<T, N>& packet, Count<N> count,
                                                   const std::type_identity_t<T> value) {
  compute(packet, count, [value](int) { return value; });
}

template <int N>
SDL_KERNEL void transform_points(const Transform& transform, const Packet<Vec3, N>& points, Count<N> count,
                                 Packet<Vec3, N>& results) {
  if constexpr (N == 1) {
    results.set(0, transform.point(points[0]));
  } else {
    compute(results, count, [&points, own = transform](int lane) { return own.point(points[lane]); });
  }
}

/// Copies one lane over another, in each of the packets.
template <class... Packets>
SDL_KERNEL void move_lane(int from, int to, Packets&... packets) {
  (packets.set(to, packets[from]), ...);
}

/// Up to N of a packet's lanes, in rising order.
template <int N>
class Lanes {
 public:
  SDL_KERNEL static Lanes first(LaneCount<N> count) {
    Lanes list;
    compute(list.lanes_, count, [](int lane) { return lane; });
    list.size_ = count;
    return list;
  }

  SDL_KERNEL static Lanes only(int lane) {
    Lanes list;
    list.add(lane);
    return list;
  }

  template <class Test>
  SDL_KERNEL [[gnu::always_inline]] static Lanes where(LaneCount<N> count, Test test) {
    Packet<int, N> passes;
    compute(passes, count, [test](int lane) { return test(lane) ? 1 : 0; });
    if constexpr (N > 1) {
      return flagged(count, passes);
    } else {
      Lanes list = first(count);
      list.size_ = passes[0];
      return list;
    }
  }

  SDL_KERNEL int size() const { return size_; }
  SDL_KERNEL bool empty() const { return size_ == 0; }
  /// Of a list that is not empty.
  SDL_KERNEL LaneCount<N> count() const { return size_; }
  SDL_KERNEL int operator[](int index) const { return lanes_[index]; }
  SDL_KERNEL const int* begin() const { return lanes_.values; }
  SDL_KERNEL const int* end() const { return lanes_.values + size_; }
  SDL_KERNEL void add(int lane) { lanes_.set(size_++, lane); }
  /// With no branch. There must be room either way.
  SDL_KERNEL void add_if(bool wanted, int lane) {
    lanes_.set(size_, lane);
    size_ += static_cast<int>(wanted);
  }

  /// Drops the lanes that fail the test, with no branch.
  template <class Test>
  void keep_if(Test test) {
    int kept = 0;
    for (const int lane : *this) {
      lanes_.set(kept, lane);
      kept += static_cast<int>(test(lane));
    }
    size_ = kept;
  }

  /// Moves these lanes to the front of another packet.
  template <class T, int M>
  SDL_KERNEL void gather(const Packet<T, M>& from, Packet<T, N>& to) const {
    if (has_no_gaps()) return compute(to, size_, [&](int lane) { return from[lane]; });
    for (int index = 0; index < count(); ++index) to.set(index, from[lanes_[index]]);
  }

  /// The opposite. It leaves the other lanes alone.
  template <class T>
  SDL_KERNEL void scatter(const Packet<T, N>& from, Packet<T, N>& to) const {
    for (int index = 0; index < count(); ++index) to.set(lanes_[index], from[index]);
  }

  /// The same within one packet of so many lanes, whose others get `rest(lane)`.
  template <class T, class Rest>
  SDL_KERNEL void spread_out(Count<N> all, Packet<T, N>& values, Rest rest) const {
    if (count() == all) return;
    Packet<T, N> compact;
    compute(compact, count(), [&](int index) { return values[index]; });
    compute(values, all, rest);
    scatter(compact, values);
  }

 private:
  static Lanes flagged(int count, const Packet<int, N>& flags);
  SDL_KERNEL bool has_no_gaps() const { return N > 1 && (size_ == 0 || lanes_[size_ - 1] == size_ - 1); }

  Packet<int, N> lanes_;
  int size_ = 0;
};

using LaneList = Lanes<packet_size>;

template <>
LaneList LaneList::flagged(int count, const Packet<int>& flags);

/// Calls `use(lanes)` for each group of lanes for which `alike(lane, first_lane)` holds.
template <class Alike, class Use>
[[gnu::always_inline]] inline void for_each_group(int count, Alike alike, Use use) {
  Packet<int> waiting;
  fill(waiting, count, 1);
  for (int first = 0, left = count; left > 0; ++first) {
    if (waiting[first] == 0) continue;
    const LaneList lanes =
        LaneList::where(count, [&](int lane) { return alike(lane, first) | (lane == first); });
    left -= lanes.size();
    for (int i = 0; left > 0 && i < lanes.size(); ++i) waiting.set(lanes[i], 0);
    use(lanes);
  }
}

/// Moves the keys below `limit`, and the values beside them, to the front, in order. Returns how many there
/// are. Both lists must have room for whole rows.
#ifdef SDL_DEVICE
SDL_KERNEL inline int keep_below(float limit, float* keys, std::uint32_t* values, int count) {
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    keys[kept] = keys[i];
    values[kept] = values[i];
    kept += static_cast<int>(keys[i] < limit);
  }
  return kept;
}
#else
int keep_below(float limit, float* keys, std::uint32_t* values, int count);
#endif

/// These pass over NaN.
Interval extent_of(const Packet<double>& values, int count);
Box3 box_around(const Packet<Vec3>& points, int count);

/// `raised`, for bases that are not negative, and an exponent that all the lanes share. Zero stays zero.
void raise(Packet<float>& bases, int count, float exponent);

SDL_KERNEL inline Interval extent_of(const Packet<double, 1>& values, int) {
  return std::isnan(values[0]) ? Interval{infinity, -infinity} : Interval{values[0], values[0]};
}

SDL_KERNEL inline Box3 box_around(const Packet<Vec3, 1>& points, int) { return {points[0], points[0]}; }

SDL_KERNEL inline void raise(Packet<float, 1>& bases, int, float exponent) {
  if (bases[0] != 0) bases.set(0, raised(bases[0], exponent));
}

}  // namespace sdl
