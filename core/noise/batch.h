#pragma once

#include <array>

namespace sdl {

inline constexpr int batch_size = 16;

/// One value for each point of a batch.
struct alignas(64) Batch : std::array<double, batch_size> {};

/// `noise` at many points. It is fastest when neighbours in the batch share a cell, as points along a ray do.
void noise(const Batch& x, const Batch& y, const Batch& z, int generator, Batch& results);

}  // namespace sdl
