#pragma once

#include <optional>

#include "render/classic/context.h"
#include "render/classic/work_list.h"

namespace sdl::classic {

/// Rays that have hit solids of one appearance, while they are shaded.
template <int N>
struct Hits {
  /// Of some lanes of other packets.
  template <int M>
  SDL_KERNEL Hits(ClassicContext& thread, const Rays<M>& rays, const Packet<Hit, M>& hits,
                  const Packet<Vec3, M>& points, const Lanes<N>& lanes)
      : context(thread), state(rays.state), surfaces(hits, points, rays.directions, rays.times, lanes) {
    lanes.gather(rays.weights, weights);
    lanes.gather(rays.shares, shares);
    lanes.gather(rays.targets, targets);
    lanes.gather(rays.keys, keys);
    compute(randoms, surfaces.count, [&](int lane) { return keys[lane]; });
  }

  /// Adds what the rays see here.
  SDL_KERNEL void add(const Packet<Rgb, N>& colors) const {
    Packet<Pixel, N> seen;
    compute(seen, surfaces.count, [&](int lane) { return Pixel{shares.colors[lane] * colors[lane]}; });
    context.work.add_to(state.joined, targets, seen, surfaces.count);
  }

  /// Rays that start from some of the hits.
  struct Children {
    const Lanes<N>& lanes;
    const Packet<Vec3, N>& directions;
    const Packet<Pixel, N>& factors;  ///< Their shares, relative to their parents'.
    const Packet<float, N>& weights;
    std::uint64_t key_for;
    std::optional<float> join;  ///< The `exponent` of a join that what each finds must pass.
  };

  /// `change(state)` says how their state differs from their parents'.
  template <class Change>
  SDL_KERNEL void spawn(const Children& children, const Change& change) const {
    Packet<Pixel, N> own_shares;
    compute(own_shares, surfaces.count,
            [&, &factors = children.factors](int lane) { return shares[lane] * factors[lane]; });
    if (!children.join) return push(children, children.lanes, own_shares, targets, change);

    Lanes<N> opened;
    Packet<int, N> joins;
    fill(joins, surfaces.count, -1);
    for (const int lane : children.lanes) {
      joins.set(lane,
                context.work.open({own_shares.colors[lane], *children.join, targets[lane], state.joined}));
      own_shares.set(lane, {Rgb(1), 0});
      if (joins[lane] >= 0) opened.add(lane);
    }
    push(children, opened, own_shares, joins, change);
    for (const int lane : opened) context.work.let_go(joins[lane]);
  }

  ClassicContext& context;
  const RayState& state;
  const Surfaces<N> surfaces;
  Packet<float, N> weights;
  Packet<Pixel, N> shares;
  Packet<int, N> targets;
  Packet<std::uint64_t, N> keys;
  Packet<std::uint64_t, N> randoms;  ///< The states of the numbers that shading draws.

 private:
  template <class Change>
  SDL_KERNEL void push(const Children& children, const Lanes<N>& all, const Packet<Pixel, N>& own_shares,
                       const Packet<int, N>& own_targets, const Change& change) const {
    Packet<const Solid*, N> left_behind;
    surfaces.find_left_behind(children.directions, left_behind);
    context.work.add(state, all, [&](const auto& lanes, auto& rays) {
      // In place, since copying a state just after changing its parts stalls the processor.
      rays.state.from = surfaces.only_solid();
      rays.state.leave_convex_solids = surfaces.solid.convex;
      rays.state.reach = infinity;
      rays.state.next_band = 0;
      rays.state.joined = state.joined || children.join;
      change(rays.state);
      lanes.gather(surfaces.points, rays.origins);
      lanes.gather(children.directions, rays.directions);
      lanes.gather(surfaces.times, rays.times);
      lanes.gather(surfaces.clearances, rays.clearances);
      if (surfaces.solid.convex) lanes.gather(left_behind, rays.left_behind);
      lanes.gather(children.weights, rays.weights);
      lanes.gather(own_shares, rays.shares);
      lanes.gather(own_targets, rays.targets);
      lanes.gather(keys, rays.keys);
      compute(rays.keys, rays.count,
              [&, branch = children.key_for](int lane) { return derived_key(rays.keys[lane], branch); });
    });
  }
};

}  // namespace sdl::classic
