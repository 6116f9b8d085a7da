#pragma once

/// Marks code that runs per ray, which nvcc compiles for the GPU too. It reads immutable data only, and makes
/// no virtual call, allocation or throw.
#ifdef __CUDACC__
#define SDL_KERNEL __host__ __device__
#else
#define SDL_KERNEL
#endif

/// `SDL_KERNEL`, for a large function with many callers. A device's program is one translation unit, and its
/// compiler would otherwise copy the function into each, which takes many times the time and the code.
#ifdef SDL_DEVICE
#define SDL_LARGE_KERNEL SDL_KERNEL __attribute__((noinline))
#else
#define SDL_LARGE_KERNEL
#endif

/// In place of `constexpr` outside a function, for a value that kernels take by reference, as `std::min`
/// does.
#ifdef __CUDACC__
#define SDL_CONSTANT static constexpr __device__
#else
#define SDL_CONSTANT inline constexpr
#endif

/// Declares a table that kernels read. A device has its own, which its first launch fills.
#if defined(__CUDACC__)
#define SDL_TABLE __device__
#elif defined(SDL_DEVICE)
#define SDL_TABLE inline
#else
#define SDL_TABLE extern const
#endif

namespace sdl {

/// `SDL_DEVICE` is set where kernels are compiled for a GPU, or for the process that stands in for one in
/// tests. There, every ray goes alone, and Highway is not used.
#ifdef SDL_DEVICE
inline constexpr bool on_device = true;
#else
inline constexpr bool on_device = false;
#endif

}  // namespace sdl
