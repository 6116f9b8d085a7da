#pragma once

#include <optional>

namespace sdl {

/// A rectangle of pixels; `right` and `bottom` are just outside it.
struct PixelRect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
};

struct Antialiasing {
  bool on = false;
  int method = 1;
  int depth = 3;
  float threshold = 0.3F;
  float jitter = 1;
  float gamma = 2.5F;
  double confidence = 0.9;  ///< These two serve method 3.
  int seed = 0;
};

enum class Integrator { Classic, Path };

enum class Device { Cpu, Cuda };

struct RenderSettings {
  int width = 800;
  int height = 600;
  std::optional<PixelRect> region;
  Antialiasing antialiasing;
  int quality = 9;
  bool alpha = false;
  std::optional<Integrator> integrator;  ///< These two override the scene.
  std::optional<int> samples;
  std::optional<float> clamp;  ///< On the indirect light in a path tracer's sample, against fireflies.
  Device device = Device::Cpu;
  bool light_sampling = true;  ///< Without it, paths find emitters and the sky by chance alone.
  bool packets = true;         ///< Without them, each ray is traced alone, to the same picture.

  PixelRect rendered_region() const { return region.value_or(PixelRect{0, 0, width, height}); }
};

}  // namespace sdl
