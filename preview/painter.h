#pragma once

#include <functional>

#include "render/denoiser.h"
#include "render/renderer.h"

namespace sdl::preview {

/// Renders small drafts, and then the picture that the command line would give.
class Painter {
 public:
  struct Audience {
    /// A draft is smaller than the picture.
    std::function<void(const Film&)> on_film;
    /// The share of the full picture that is done. Called from any thread.
    std::function<void(double)> on_progress;
    std::function<void(const std::vector<std::string>&)> on_warnings;
    /// Of a stage before the full picture; the name is empty after the last. Called from several threads.
    std::function<void(std::string_view stage, double done)> on_stage;
  };

  /// Throws `InputError` if the denoiser is missing.
  explicit Painter(bool denoise);

  /// Once `stop` is set, it returns soon and shows nothing more.
  void paint(const Scene& scene, const RenderSettings& settings, const Audience& audience,
             const std::atomic<bool>& stop);
  /// The next scene may be far slower than the last, so it starts with the coarsest draft.
  void forget_speed() { seconds_per_pixel_ = 1; }

 private:
  /// How many pixels of the picture lie along one of the next draft's; 1 when no draft is worth its time.
  int next_coarseness(const RenderSettings& settings, int last) const;

  std::optional<Denoiser> denoiser_;
  double seconds_per_pixel_ = 1;
};

}  // namespace sdl::preview
