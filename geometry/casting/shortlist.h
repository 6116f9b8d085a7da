#pragma once

#include "geometry/casting/aggregate.h"
#include "geometry/casting/box_sweep.h"

namespace sdl {

/// Whether rays within the sweep may meet a solid that is in no tree.
SDL_KERNEL bool may_meet(const Solid& endless, const BoxSweep& sweep);

/// Stands in for an aggregate, for the rays within a sweep. Neighbouring rays pass the same few solids, or
/// none, so one walk through the tree serves them all.
class Shortlist {
 public:
  /// False if the sweep holds so many solids that the tree is quicker.
  SDL_KERNEL bool find(const Aggregate& all, const BoxSweep& sweep, RayKinds kinds);

  /// Whether nothing but `skipped` can be hit.
  SDL_KERNEL bool is_clear(const Solid* skipped) const {
    return count_ == 0 || (count_ == 1 && solids_[0] == skipped);
  }

  /// As `Aggregate::intersect`.
  SDL_KERNEL void intersect(HitSink& sink, const Solid* skipped = nullptr) const {
    for (int i = 0; i < count_ && !sink.blocked(); ++i) {
      if (solids_[i] != skipped) sdl::intersect(*solids_[i], sink);
    }
  }

 private:
  static constexpr int capacity = 4;

  int count_;
  const Solid* solids_[capacity];
};

}  // namespace sdl
