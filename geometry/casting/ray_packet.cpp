#include "geometry/casting/ray_packet.h"

#include <utility>

#include "geometry/bvh/node_sweep.h"
#include "geometry/bvh/traverse.h"
#include "geometry/casting/packet_caster.h"
#include "geometry/casting/shortlist.h"

namespace sdl {
namespace {

/// Takes the sweep of a packet through the trees, front to back.
class PacketWalk {
 public:
  PacketWalk(PacketCaster& caster, const BoxSweep& sweep, RayKinds kinds, Query query,
             const Packet<Hit>& hits, int count)
      : caster_(caster),
        sweep_(sweep),
        kinds_(kinds),
        query_(query),
        hits_(hits),
        count_(count),
        credit_(12 + static_cast<float>(count) / 2) {}

  void run(const Aggregate& all, bool are_scattered) {
    if (count_ < 6 || !fits_single_precision(sweep_)) return caster_.cast_singly(all, kinds_);
    for (const Solid* solid : all.unbounded) {
      if (!is_seen(*solid) || !may_meet(*solid, sweep_)) continue;
      caster_.cast_at(*solid);
      horizon_is_stale_ = true;
    }
    for (const Aggregate::Tree& tree : all.trees) {
      if (!are_scattered && is_dense() && walk(tree)) continue;
      if (!caster_.cast_as_stream(tree, kinds_)) return caster_.cast_singly(all, kinds_);
      horizon_is_stale_ = true;
    }
  }

 private:
  struct Pending {
    const BvhNode* parent;
    int slot;
    float entry;
  };

  bool is_dense() const {
    const double spread = query_ == Query::Nearest ? max_component(sweep_.max_speed - sweep_.min_speed) : 0;
    return spread < 0.01 * count_;
  }

  bool is_seen(const Solid& solid) const { return (solid.hidden_from & kinds_) == 0; }

  /// False once the rays have spread too far for one sweep.
  bool walk(const Aggregate::Tree& tree) {
    const NodeSweep test(sweep_, tree.bvh.bounds);
    Pending stack[bvh_stack_size];
    Pending* top = stack;
    const auto push_children = [&](const BvhNode& node) {
      alignas(32) float entries[BvhNode::width];
      Pending* const base = top;
      for (unsigned met = test.children_met(node, entries); met != 0; met &= met - 1) {
        const int slot = std::countr_zero(met);
        prefetch(node.children[slot], tree.bvh.nodes, tree.solids, sizeof(void*));
        Pending* place = top++;
        for (; place > base && place[-1].entry < entries[slot]; --place) *place = place[-1];
        *place = {&node, slot, entries[slot]};
      }
    };
    BvhNode lone;
    if (tree.bvh.nodes == nullptr) lone = node_of_one(tree.bvh.bounds);
    push_children(tree.bvh.nodes != nullptr ? tree.bvh.nodes[0] : lone);
    while (top > stack) {
      const Pending next = *--top;
      if (next.entry * (1 - 1e-5) > horizon()) continue;
      const BvhNode::Child child = next.parent->children[next.slot];
      if (child.is_unused() || credit_ < 0) return false;
      if (child.count() == 0) {
        credit_ -= 0.5F;
        push_children(tree.bvh.nodes[child.index()]);
      } else if (const Solid& solid = *tree.solids[child.index()]; is_seen(solid)) {
        if (solid.parent != nullptr && solid.parent->combination->is_crowded_merge()) credit_ -= 6;
        const int met = caster_.cast_at(solid, next.parent->box(next.slot, tree.bvh.bounds.centre()));
        credit_ += static_cast<float>(6 * met) / static_cast<float>(count_) - 1;
        horizon_is_stale_ = horizon_is_stale_ || met > 0;
      }
    }
    return true;
  }

  /// The sweep's time beyond which no ray can find a better hit.
  double horizon() {
    if (std::exchange(horizon_is_stale_, false)) {
      horizon_ = extent_of(hits_.t, count_).to;
      if (query_ == Query::AnyOpaque && horizon_ > 0) horizon_ = infinity;
    }
    return horizon_;
  }

  PacketCaster& caster_;
  const BoxSweep& sweep_;
  const RayKinds kinds_;
  const Query query_;
  const Packet<Hit>& hits_;
  const int count_;
  /// In tests of a solid. A solid that many of the rays reach earns more than it costs.
  float credit_;
  double horizon_ = infinity;
  bool horizon_is_stale_ = false;
};

}  // namespace

void intersect(const Aggregate& all, const RayPacket& rays, const BoxSweep& sweep, RayKinds kinds,
               Query query, Packet<Hit>& hits, const std::atomic<bool>& stop) {
  PacketCaster caster(rays, query, hits, stop);
  PacketWalk(caster, sweep, kinds, query, hits, rays.count).run(all, rays.are_scattered);
}

BoxSweep RayPacket::sweep() const {
  const Box3 speeds = box_around(directions, count);
  return {box_around(origins, count), speeds.min, speeds.max};
}

void find_nearest(const Aggregate& all, const RayPacket& rays, RayKinds kinds, double reach,
                  Packet<Hit>& hits, const std::atomic<bool>& stop) {
  fill(hits, rays.count, {reach});
  intersect(all, rays, rays.sweep(), kinds, Query::Nearest, hits, stop);
}

}  // namespace sdl
