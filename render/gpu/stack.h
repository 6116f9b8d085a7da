#pragma once

#include <cstddef>

/// Bytes of stack for each of a device's threads. The driver sets this much aside for every thread that the
/// device could ever hold, so a scene gets only what its nesting needs. The test `gpu/compiled` holds
/// `base` to the frames that nvcc reports.
namespace sdl::gpu::stack {

inline constexpr std::size_t base = std::size_t{88} << 10;
inline constexpr std::size_t per_csg = std::size_t{3} << 10;
inline constexpr std::size_t per_pattern = std::size_t{4} << 10;
inline constexpr std::size_t most = std::size_t{216} << 10;

}  // namespace sdl::gpu::stack
