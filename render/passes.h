#pragma once

#include <atomic>
#include <set>
#include <string_view>

#include "io/image.h"
#include "render/settings.h"

namespace sdl {

struct Scene;

/// What can be had for each pixel beside its colour, of the first surface that the camera sees.
enum class Pass : std::uint8_t {
  Depth,   ///< The distance from the camera; infinite for none.
  Normal,  ///< In the world, after bumps, and facing the camera.
  Albedo,  ///< The pigment, in linear light.
  Id,      ///< The top-level object, counted from 1; 0 for none.
};

std::string_view name_of(Pass pass);
/// Throws `InputError`, which lists the names.
Pass pass_named(std::string_view name);

/// A layer for each pass, in their order. They need no picture, and are the same under both integrators.
/// Works on all threads. Once `stop` is set it ends soon, with layers that must not be used.
std::vector<ImageLayer> trace_passes(const Scene& scene, const RenderSettings& settings,
                                     const std::set<Pass>& passes, const std::atomic<bool>& stop);

/// A layer as an EXR picture of its own, to be written with 32 bits. One channel becomes grey.
ImageFile as_picture(const ImageLayer& layer, int width, int height);

}  // namespace sdl
