#pragma once

#include "core/packet.h"
#include "material/texture.h"

namespace sdl {

struct Pattern;

struct SurfacePacket {
  const Packet<Vec3>* points;
  const Packet<Vec3>* normals;
  const Packet<Vec3>* ray_directions;
  const Packet<Vec2>* uv = nullptr;

  SurfaceInfo operator[](int lane) const {
    return {(*points)[lane], (*normals)[lane], (*ray_directions)[lane],
            uv != nullptr ? (*uv)[lane] : Vec2(0)};
  }
};

/// Points in a texture's space, for some lanes of a `SurfacePacket`. Results are in the order of the points.
struct PointPacket {
  const Packet<Vec3>& points;
  const LaneList& lanes;
  SurfacePacket surfaces;

  int count() const { return lanes.size(); }
  SurfaceInfo surface(int index) const { return surfaces[lanes[index]]; }
};

/// Holds some of a `PointPacket`'s points.
class PointSubset {
 public:
  PointSubset(const PointPacket& all, const LaneList& chosen) : surfaces_(all.surfaces) {
    chosen.gather(all.points, points_);
    for (const int index : chosen) lanes_.add(all.lanes[index]);
  }

  PointPacket packet() const { return {points_, lanes_, surfaces_}; }

 private:
  Packet<Vec3> points_;
  LaneList lanes_;
  SurfacePacket surfaces_;
};

/// Packets take much stack, so patterns that nest deeper go a point at a time.
inline constexpr int deepest_packet_pattern = 12;

// The forms for packets of `Pattern::locate`, `Pattern::value`, `Pigment::at` and `perturb`.
void locate(const Pattern& pattern, const Packet<Vec3>& outer, int count, Packet<Vec3>& inner);
void find_values(const Pattern& pattern, const PointPacket& at, Packet<double>& values);
void find_colors(const Pigment& pigment, const PointPacket& at, Packet<Color>& colors);
void perturb(const Normal& normal, const PointPacket& at, const TexturePoint::Space* space,
             Packet<Vec3>& normals);

}  // namespace sdl
