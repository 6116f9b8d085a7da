#pragma once

#include <new>

#include "render/classic/rays.h"
#include "render/classic/stragglers.h"

namespace sdl::classic {

/// Room for a fixed number of items. Its memory is touched only as far as it has ever been needed.
template <class T, int Capacity>
class Pool {
 public:
  /// Negative when it is full.
  SDL_KERNEL int acquire() {
    const int index = free_count_ > 0 ? free_[--free_count_] : used_ < Capacity ? used_++ : -1;
    if (index >= 0) new (slots_[index]) T;
    return index;
  }

  SDL_KERNEL void release(int index) { free_[free_count_++] = static_cast<std::uint16_t>(index); }
  SDL_KERNEL T& operator[](int index) { return *std::launder(reinterpret_cast<T*>(slots_[index])); }

 private:
  int used_ = 0;
  int free_count_ = 0;
  std::uint16_t free_[Capacity];
  alignas(T) std::byte slots_[Capacity][sizeof(T)];
};

/// Stands between some rays and their target, for a step that is not linear in what they find.
struct Join {
  static constexpr float radiosity_sample = std::numeric_limits<float>::lowest();

  Rgb share;  ///< Toward the target.
  /// Of a reflection; `radiosity_sample` for a ray that is greyed and capped instead.
  float exponent;
  int target;
  bool joined;
  Rgb sum{0};
  int holders = 1;  ///< The rays and joins that may still add to it, and whoever opened it.
};

/// One thread's rays that wait to be traced, and the sums that they add to. The latest come first, and single
/// rays before packets, so that the list grows with the depth of the rays' tree and not with its size. Rays
/// that are few wait for others in the same state, and then go on as one packet.
class WorkList {
 public:
  /// Whose rays are traced before any sum is read.
  static constexpr int most_packets = on_device ? 1 : 16;

  /// `merges` says whether rays may wait for others.
  SDL_KERNEL void begin(const RenderSetup& setup, bool merges) {
    setup_ = &setup;
    merges_ = merges;
  }

  /// Gives each lane of one of those packets a sum for its target.
  template <int N>
  SDL_KERNEL void open_sums(int packet, Rays<N>& rays) {
    fill(sums_[packet], int{rays.count}, {});
    compute(rays.targets, rays.count, [packet](int lane) { return packet * targets_apart + lane; });
  }

  SDL_KERNEL const Packet<Pixel, widest_packet>& sums(int packet) const { return sums_[packet]; }

  SDL_KERNEL void add_to(bool joined, int target, const Pixel& pixel) {
    if (joined) {
      joins_[target].sum += pixel.color;
    } else {
      auto& sums = sums_[target / unsigned{targets_apart}];
      const int lane = target & (targets_apart - 1);
      sums.set(lane, sums[lane] + pixel);
    }
  }

  template <int N>
  SDL_KERNEL void add_to(bool joined, const Packet<int, N>& targets, const Packet<Pixel, N>& pixels,
                         Count<N> count) {
    if constexpr (N > 1 && !on_device) {
      // Most packets from the camera are still whole.
      const int packet = targets[0] / targets_apart;
      if (!joined && count_lanes(count, [&, packet](int lane) {
                       return targets[lane] != packet * targets_apart + lane;
                     }) == 0) {
        return compute(sums_[packet], count, [&, &sums = sums_[packet], count](int lane) {
          const Pixel old = sums[lane];
          const Pixel sum = old + pixels[lane];
          return Pixel{pick(lane < count, sum.color, old.color),
                       lane < count ? float{sum.transparency} : float{old.transparency}};
        });
      }
    }
    for (int lane = 0; lane < count; ++lane) add_to(joined, targets[lane], pixels[lane]);
  }

  /// Adds rays for some lanes of a packet. `fill(lanes, rays)` sets them, for all the lanes or for one at a
  /// time, and may change their copy of `state`.
  template <int N, class Fill>
  SDL_KERNEL void add(const RayState& state, const Lanes<N>& lanes, Fill fill) {
    if constexpr (N > 1 && !on_device) {
      if (lanes.size() >= fewest_lanes && push(packets_, state, lanes, fill)) return;
    }
    for (const int lane : lanes)
      setup_->limits.note_if(!push(singles_, state, Lanes<1>::only(lane), fill),
                             LimitLog::Limit::WaitingRays);
  }

  /// Calls `trace(rays)` until none are left but those that wait for others. It may add more.
  template <class Trace>
  SDL_KERNEL void drain(Trace trace) {
    while (pop(singles_, trace) || pop(packets_, trace)) {
    }
  }

  /// The same for all.
  template <class Trace>
  SDL_KERNEL void finish(Trace trace) {
    drain(trace);
#ifndef SDL_DEVICE
    while (stragglers_.release_earliest(trace)) drain(trace);
#endif
  }

  /// Gives a new target, which must be let go of. Negative if there is no room.
  SDL_KERNEL int open(const Join& join);
  /// Once nothing holds a join, its result goes to its own target.
  SDL_LARGE_KERNEL void let_go(int join);

 private:
  static constexpr int targets_apart = 128;
  static_assert(targets_apart >= packet_size);

  template <int N>
  struct Task {
    Rays<N> rays;
    Volumes volumes;
    int below;
  };

  template <int N, int Capacity>
  struct Pile {
    int top = -1;
    Pool<Task<N>, Capacity> tasks;
  };

  template <int N, int Capacity, class Fill>
  SDL_KERNEL bool push(Pile<N, Capacity>& pile, const RayState& state, const Lanes<N>& lanes, Fill& fill) {
    const int index = pile.tasks.acquire();
    if (index < 0) return false;
    Task<N>& task = pile.tasks[index];
    task.below = pile.top;
    pile.top = index;
    task.rays.count = lanes.count();
    task.rays.state = state;
    fill(lanes, task.rays);
    task.volumes = *task.rays.state.volumes;
    task.rays.state.volumes = &task.volumes;
    for (int lane = 0; task.rays.state.joined && lane < lanes.count(); ++lane)
      ++joins_[task.rays.targets[lane]].holders;
    return true;
  }

  template <int N, int Capacity, class Trace>
  SDL_KERNEL bool pop(Pile<N, Capacity>& pile, Trace& trace) {
    const int index = pile.top;
    if (index < 0) return false;
    Rays<N>& rays = pile.tasks[index].rays;
    pile.top = pile.tasks[index].below;
#ifdef SDL_DEVICE
    trace(rays);
#else
    if (!merges_ || !stragglers_.take(rays, trace)) trace(rays);
#endif
    for (int lane = 0; rays.state.joined && lane < rays.count; ++lane) let_go(rays.targets[lane]);
    pile.tasks.release(index);
    return true;
  }

  const RenderSetup* setup_;
  bool merges_;
  Packet<Pixel, widest_packet> sums_[most_packets];
  /// A device has very many threads. The CPU takes over a sample that needs more room than they have.
  static constexpr int most_singles = on_device ? 64 : limits::waiting_rays;
  /// Enough for a join in every lane at every level.
  Pool<Join, (on_device ? 0 : packet_size * limits::trace_level) + most_singles> joins_;
  /// Lanes that find no room here wait singly.
  Pile<widest_packet, on_device ? 1 : 128> packets_;
  Pile<1, most_singles> singles_;
#ifndef SDL_DEVICE
  Stragglers stragglers_;
#endif
};

}  // namespace sdl::classic
