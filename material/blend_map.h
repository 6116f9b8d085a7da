#pragma once

#include <span>

#include "core/packet.h"

namespace sdl {

template <class T>
struct MapEntry {
  float position;  ///< Under `average`, the weight.
  T value;
};

/// A `color_map`, or any of its kin. List patterns use one too, with entries at 0, 1, 2 …
template <class T>
using BlendMap = std::span<const MapEntry<T>>;

/// For each lane, a place between two neighbouring entries of a map.
template <int N>
class Blend {
 public:
  /// The map must have an entry.
  template <class T>
  SDL_KERNEL Blend(BlendMap<T> map, const Packet<double, N>& positions, Count<N> count) : count_(count) {
    const Interval reached = extent_of(positions, count);
    const int end = static_cast<int>(map.size()) - 1;
    while (last_ < end && reached.from > map[last_].position) ++last_;
    const int lowest_high = last_;
    first_ = std::max(last_ - 1, 0);
    while (N > 1 && last_ < end && reached.to > map[last_].position) ++last_;
    if (reached.to >= map[end].position) last_ = end;

    Packet<float, N> tops, bottoms;
    for_each_lane(count, [&, last = last_](int lane) {
      lows.set(lane, last), tops.set(lane, 0), bottoms.set(lane, 0);
    });
    for (int high = N > 1 ? last_ : lowest_high; high >= lowest_high; --high) {
      for_each_lane(count, [&, high, top = map[high].position, bottom = map[std::max(high - 1, 0)].position,
                            limit = map[end].position](int lane) {
        const bool within = !(positions[lane] > top) & !(positions[lane] >= limit);
        const int old_high = lows[lane];
        const float old_top = tops[lane], old_bottom = bottoms[lane];
        lows.set(lane, within ? high : old_high);
        tops.set(lane, within ? top : old_top), bottoms.set(lane, within ? bottom : old_bottom);
      });
    }
    for_each_lane(count, [&, limit = map[end].position](int lane) {
      const double position = positions[lane];
      const bool between = (position < tops[lane]) & (position < limit) & (lows[lane] > 0);
      const auto share = static_cast<float>((position - bottoms[lane]) / (tops[lane] - bottoms[lane]));
      lows.set(lane, lows[lane] - (between ? 1 : 0));
      toward_high.set(lane, between ? share : 0);
    });
  }

  /// Of the entries that may count.
  SDL_KERNEL int first() const { return first_; }
  SDL_KERNEL int last() const { return last_; }

  SDL_KERNEL float weight(int index, int lane) const {
    const float share = toward_high[lane];
    return lows[lane] == index ? 1 - share : lows[lane] == index - 1 ? share : 0;
  }

  /// Calls `use(index, weights)` for each entry of the map that counts in any lane, in their order.
  template <class Use>
  SDL_KERNEL void for_each_entry(Use use) const {
    if constexpr (N == 1) {
      if (toward_high[0] != 1) use(lows[0], packet_of(1 - toward_high[0]));
      if (toward_high[0] != 0) use(lows[0] + 1, toward_high);
    } else {
      for (int index = first_; index <= last_; ++index) {
        Packet<float, N> weights;
        compute(weights, count_, [&, index](int lane) { return weight(index, lane); });
        if (count_lanes(count_, [&](int lane) { return weights[lane] != 0; }) > 0) use(index, weights);
      }
    }
  }

  Packet<int, N> lows;
  Packet<float, N> toward_high;  ///< 0 where the low entry alone counts.

 private:
  LaneCount<N> count_;
  int first_ = 0;
  int last_ = 0;
};

template <class T>
SDL_KERNEL float total_weight(BlendMap<T> map) {
  float total = 0;
  for (const MapEntry<T>& entry : map) total += entry.position;
  return total;
}

}  // namespace sdl
