#pragma once

#include "core/packet.h"
#include "material/blend_map.h"

namespace sdl {

/// `look_up`, for packets.
class BlendPacket {
 public:
  template <class T>
  [[gnu::flatten]] BlendPacket(BlendMap<T> map, const Packet<double>& positions, int count) : count_(count) {
    const Interval reached = extent_of(positions, count);
    const int end = static_cast<int>(map.size()) - 1;
    while (last_ < end && reached.from > map[last_].position) ++last_;
    first_ = std::max(last_ - 1, 0);
    while (last_ < end && reached.to > map[last_].position) ++last_;
    if (reached.to >= map[end].position) last_ = end;

    for_each_lane(count, [&, last = last_](int lane) { set(lane, last, 0); });
    for (int high = last_; high >= first_; --high) {
      const float top = map[high].position;
      const float bottom = map[std::max(high - 1, 0)].position;
      for_each_lane(count, [&, high, top, bottom, scale = 1.0 / (top - bottom),
                            limit = map[end].position](int lane) {
        const double position = positions[lane];
        const bool within = !(position > top) & !(position >= limit);
        const bool between = (position < top) & (high > 0);
        const auto share = static_cast<float>((position - bottom) * scale);
        const int old_low = lows_[lane];
        const float old_share = toward_high_[lane];
        set(lane, within ? high - (between ? 1 : 0) : old_low, within ? (between ? share : 0) : old_share);
      });
    }
  }

  /// Calls `use(index, weights)` for each entry of the map that counts in any lane, in their order.
  template <class Use>
  void for_each_entry(Use use) const {
    for (int index = first_; index <= last_; ++index) {
      Packet<float> weights;
      compute(weights, count_, [&, index](int lane) {
        const float share = toward_high_[lane];
        return lows_[lane] == index ? 1 - share : lows_[lane] == index - 1 ? share : 0;
      });
      if (count_lanes(count_, [&](int lane) { return weights[lane] != 0; }) > 0) use(index, weights);
    }
  }

 private:
  void set(int lane, int low, float share) { lows_.set(lane, low), toward_high_.set(lane, share); }

  int count_;
  int first_ = 0;
  int last_ = 0;
  Packet<int> lows_;
  Packet<float> toward_high_;
};

}  // namespace sdl
