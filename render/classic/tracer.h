#pragma once

#include "render/classic/context.h"
#include "render/classic/rays.h"

namespace sdl::classic {

/// The colours seen along some rays, by POV-Ray's rules. It sets their weights, shares and targets, and is
/// not to be called from within shading. `distances`, if given, gets those of the first hits.
template <int N>
SDL_LARGE_KERNEL void trace(ClassicContext& context, Rays<N>& rays, Packet<Pixel, N>& seen,
                            Packet<double, N>* distances = nullptr);

/// `trace` for several packets, whose later rays can then fill packets together.
class TraceBatch {
 public:
  explicit TraceBatch(ClassicContext& context);

  /// For at most `WorkList::most_packets`.
  void add(Rays<packet_size>& rays);
  /// Once all are added.
  const Packet<Pixel>& seen(int packet);

 private:
  ClassicContext& context_;
  int count_ = 0;
};

}  // namespace sdl::classic
