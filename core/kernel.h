#pragma once

/// Marks code that runs per ray. It reads immutable data only, and makes no virtual call, allocation or
/// throw, so that a GPU back end can compile it too.
#ifdef __CUDACC__
#define SDL_KERNEL __host__ __device__
#else
#define SDL_KERNEL
#endif
