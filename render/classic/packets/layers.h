#pragma once

#include "material/packets.h"
#include "render/classic/packets/surfaces.h"

namespace sdl::classic {

/// A `LitLayer`. It shows nothing in the lanes where it is hidden, or belongs to another texture.
struct LayerPacket {
  const Finish* finish;
  const Packet<Vec3>* normals;
  Packet<Rgb> pigments;
  Packet<Rgb> showing;
  Packet<float> opacities;
  Packet<Vec3> bumped_normals;
};

/// A `Branch`. A lane that has none has no weight.
struct BranchPacket {
  const Packet<Vec3>* normals;
  float exponent;
  Packet<Rgb> factors;
  Packet<float> weights;
  Packet<float> total_reflections;
  Packet<float> clear_shares;
};

/// `Layers`, for packets.
class LayerPackets {
 public:
  static constexpr int capacity = 8;

  template <class T>
  struct List {
    T items[capacity];
    int count = 0;

    std::span<T> all() { return {items, items + count}; }
  };

  LayerPackets(const Shared& shared, const Surfaces& surfaces) : shared_(shared), surfaces_(surfaces) {}

  /// Whether `find` may succeed, as far as that is quick to tell.
  static bool cover(const Appearance& look);
  /// False if the texture is beyond packets.
  bool find();

  List<LayerPacket> lit;
  List<BranchPacket> reflections;
  List<BranchPacket> transmissions;

 private:
  /// `weights` are by the surface's lanes, and 0 for those that `at` leaves out.
  bool add_texture(const Texture& texture, const PointPacket& at, const TexturePoint::Space* space,
                   const Packet<float>& weights);
  bool add_stack(std::span<const Layer> stack, const PointPacket& at, const TexturePoint::Space* space,
                 const Packet<float>& weights);
  void evaluate(const Layer& source, const PointPacket& at, const TexturePoint::Space* space,
                LayerPacket& layer, Packet<Color>& colors) const;
  void add_reflection(const LayerPacket& layer, const Packet<float>& weights, const Packet<float>& strengths,
                      Packet<Rgb>& showing);
  BranchPacket& branch_about(List<BranchPacket>& list, const Packet<Vec3>* normals, float exponent) const;

  const Shared& shared_;
  const Surfaces& surfaces_;
};

}  // namespace sdl::classic
