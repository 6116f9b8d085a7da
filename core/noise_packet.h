#pragma once

#include "core/noise.h"
#include "core/noise_octaves.h"
#include "core/packet.h"

// Noise for packets. It is fastest where neighbouring lanes share a cell of the lattice, and agrees with
// that of single points to about 1e-6.
namespace sdl {

void noise_octaves(const Packet<Vec3>& points, int count, double lambda, int generator,
                   std::span<Packet<float>> results);
void turbulence(const Packet<Vec3>& points, int count, const Turbulence& shape, int generator,
                Packet<double>& results);
void vector_turbulence(const Packet<Vec3>& points, int count, const Turbulence& shape, Packet<Vec3>& results);

}  // namespace sdl
