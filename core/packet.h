#pragma once

#include "core/box.h"
#include "core/color.h"

// A packet holds one value for each of many rays, its lanes, stored by component. Work on packets is a series
// of short loops, which the compiler turns into SIMD code. They call the very functions that serve single
// rays, and so give the same results.
namespace sdl {

inline constexpr int packet_size = 88;

/// With fewer lanes, single rays are quicker.
inline constexpr int fewest_lanes = 4;

/// The calls of `body(lane)` must not depend on each other. To become SIMD code, it must have no loop of its
/// own, and should capture what it reads of the scene by value.
template <class Body>
[[gnu::always_inline]] inline void for_each_lane(int count, Body body) {
#pragma omp simd
  for (int lane = 0; lane < count; ++lane) body(lane);
}

template <class Test>
[[gnu::always_inline]] inline int count_lanes(int count, Test test) {
  int passed = 0;
#pragma omp simd reduction(+ : passed)
  for (int lane = 0; lane < count; ++lane) passed += test(lane) ? 1 : 0;
  return passed;
}

/// Its lanes start with no value.
template <class T>
struct Packet {
  alignas(32) T values[packet_size];

  // This emits nothing. It keeps GCC from warning that a packet of no lanes would be passed on unset.
  Packet() { asm("" : "=m"(values)); }

  T operator[](int lane) const { return values[lane]; }
  void set(int lane, T value) { values[lane] = value; }
};

template <class T>
struct Packet<glm::vec<2, T>> {
  Packet<T> x, y;

  glm::vec<2, T> operator[](int lane) const { return {x[lane], y[lane]}; }
  void set(int lane, const glm::vec<2, T>& value) { x.set(lane, value.x), y.set(lane, value.y); }
};

template <class T>
struct Packet<glm::vec<3, T>> {
  Packet<T> x, y, z;

  glm::vec<3, T> operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }
  void set(int lane, const glm::vec<3, T>& value) {
    x.set(lane, value.x), y.set(lane, value.y), z.set(lane, value.z);
  }
};

template <>
struct Packet<Color> {
  Packet<Rgb> rgb;
  Packet<float> filter, transmit;

  Color operator[](int lane) const { return {rgb[lane], filter[lane], transmit[lane]}; }
  void set(int lane, const Color& value) {
    rgb.set(lane, value.rgb), filter.set(lane, value.filter), transmit.set(lane, value.transmit);
  }
};

/// Sets each lane to `value_of(lane)`.
template <class T, class ValueOf>
[[gnu::always_inline]] inline void compute(Packet<T>& packet, int count, ValueOf value_of) {
  for_each_lane(count, [&packet, value_of](int lane) { packet.set(lane, value_of(lane)); });
}

template <class T>
[[gnu::always_inline]] inline void fill(Packet<T>& packet, int count, const std::type_identity_t<T> value) {
  compute(packet, count, [value](int) { return value; });
}

/// Some of a packet's lanes, in rising order.
class LaneList {
 public:
  static LaneList first(int count) {
    LaneList list;
    compute(list.lanes_, count, [](int lane) { return lane; });
    list.size_ = count;
    return list;
  }

  template <class Test>
  [[gnu::always_inline]] static LaneList where(int count, Test test) {
    Packet<int> passes;
    compute(passes, count, [test](int lane) { return test(lane) ? 1 : 0; });
    return flagged(count, passes);
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  int operator[](int index) const { return lanes_[index]; }
  const int* begin() const { return lanes_.values; }
  const int* end() const { return lanes_.values + size_; }
  void add(int lane) { lanes_.set(size_++, lane); }

  /// Moves these lanes to the front of another packet.
  template <class T>
  void gather(const Packet<T>& from, Packet<T>& to) const {
    if (has_no_gaps()) return compute(to, size_, [&](int lane) { return from[lane]; });
    for (int index = 0; index < size_; ++index) to.set(index, from[lanes_[index]]);
  }

  /// The opposite.
  template <class T>
  void scatter(const Packet<T>& from, Packet<T>& to) const {
    if (has_no_gaps()) return compute(to, size_, [&](int lane) { return from[lane]; });
    for (int index = 0; index < size_; ++index) to.set(lanes_[index], from[index]);
  }

 private:
  static LaneList flagged(int count, const Packet<int>& flags);
  bool has_no_gaps() const { return size_ == 0 || lanes_[size_ - 1] == size_ - 1; }

  Packet<int> lanes_;
  int size_ = 0;
};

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

/// These pass over NaN.
Interval extent_of(const Packet<double>& values, int count);
Box3 box_around(const Packet<Vec3>& points, int count);

/// `raised`, for bases that are not negative, and an exponent that all the lanes share. Zero stays zero.
void raise(Packet<float>& bases, int count, float exponent);

}  // namespace sdl
