#pragma once

#include "geometry/casting/ray_packet.h"
#include "geometry/shapes/ray_spans.h"

namespace sdl {

/// Tests a packet's rays against one solid after another, and keeps their hits.
class PacketCaster {
 public:
  PacketCaster(const RayPacket& rays, Query query, Packet<Hit>& hits, const std::atomic<bool>& stop)
      : rays_(rays), query_(query), hits_(hits), stop_(stop) {}

  void cast_at(const Solid& solid);
  /// For a solid that shows only within a box. Returns how many rays reach that.
  int cast_at(const Solid& solid, const Box3& box);
  /// For rays that have spread apart. False, with the work unfinished, where they are better off alone.
  bool cast_as_stream(const Aggregate::Tree& tree, RayKinds kinds);
  /// Takes each ray through the tree on its own.
  void cast_singly(const Aggregate& all, RayKinds kinds);

 private:
  void cast_lanes_at(const Solid& solid, const LaneList& lanes);
  void cross_each(const Packet<const Solid*>& solids, const LaneList& lanes);
  void cross_lane(const Solid& solid, int lane, double start);
  const Solid* left_behind(int lane) const;
  int find_starts(const Solid& solid);
  void cross(const Solid& solid, int lanes);
  template <class S>
  int search(const S& shape, const Solid& solid);
  bool keep_uncut(const Solid& solid, int lane, double t, std::uint32_t part);
  bool take(const Solid& solid, FirstCrossings& found);
  bool take_singly(const Solid& solid, const FirstCrossings& found);
  void take_all(const Solid& solid, const FirstCrossings& found);
  void cross_singly(const Solid& solid);
  double end_for(const Solid& solid, int lane) const;
  void keep(int lane, const HitSink& sink);

  const RayPacket rays_;
  const Query query_;
  Packet<Hit>& hits_;
  const std::atomic<bool>& stop_;
  Packet<double> starts_;    ///< For the solid at hand: infinite for a ray that cannot meet it.
  Packet<Vec3> slopes_;      ///< Distance per unit of each coordinate.
  bool has_locals_ = false;  ///< Whether the crossings at hand have.
  bool has_slopes_ = false;
};

}  // namespace sdl
