#pragma once

#include "geometry/aggregate.h"
#include "geometry/box_sweep.h"

namespace sdl {

/// Whether rays within the sweep may meet a solid that is in no tree.
SDL_KERNEL bool may_meet(const Solid& endless, const BoxSweep& sweep);

/// Stands in for an aggregate, for the rays within a sweep. Neighbouring rays pass the same few solids, or
/// none, so one walk through the tree serves them all.
class Shortlist {
 public:
  static constexpr int capacity = 12;

  struct Entry {
    const Solid* solid;
    double earliest;
  };

  /// With more than `most` solids in the sweep, rays go through the tree after all.
  SDL_KERNEL void find(const Aggregate& all, const BoxSweep& sweep, RayKinds kinds, int most = capacity);

  SDL_KERNEL bool complete() const { return count_ >= 0; }
  /// Of a complete list.
  SDL_KERNEL std::span<const Entry> entries() const { return {entries_, entries_ + count_}; }
  /// Whether nothing but `skipped` can be hit.
  SDL_KERNEL bool is_clear(const Solid* skipped) const {
    return count_ == 0 || (count_ == 1 && entries_[0].solid == skipped);
  }

  /// As `Aggregate::intersect`. For a nearest hit, the sweep's time must be the ray's distance.
  SDL_KERNEL void intersect(HitSink& sink, const Solid* skipped = nullptr) const {
    if (!complete()) return all_->intersect(sink, kinds_, skipped);
    for (const Entry& entry : entries()) {
      if (sink.blocked() || (sink.query() == Query::Nearest && entry.earliest > sink.range().to)) return;
      if (entry.solid != skipped) sdl::intersect(*entry.solid, sink);
    }
  }

 private:
  SDL_KERNEL bool add(const Solid* solid, double earliest, int most);
  SDL_KERNEL bool add_tree(const Aggregate::Tree& tree, const BoxSweep& sweep, int most);

  const Aggregate* all_;
  RayKinds kinds_;
  int count_;
  Entry entries_[capacity];  ///< The earliest first.
};

}  // namespace sdl
