#include "render/shading/spectrum.h"

#include <iterator>

namespace sdl {
namespace {

/// In steps of 5 nm, measured from POV-Ray's pictures.
SDL_CONSTANT float hues[][3] = {
    {0.140F, 0.000F, 0.525F}, {0.203F, 0.000F, 0.763F}, {0.252F, 0.000F, 0.987F}, {0.287F, 0.000F, 1.197F},
    {0.301F, 0.000F, 1.400F}, {0.315F, 0.000F, 1.582F}, {0.308F, 0.000F, 1.750F}, {0.287F, 0.000F, 1.904F},
    {0.252F, 0.000F, 2.051F}, {0.210F, 0.000F, 2.170F}, {0.140F, 0.000F, 2.289F}, {0.070F, 0.000F, 2.387F},
    {0.000F, 0.000F, 2.471F}, {0.000F, 0.000F, 2.548F}, {0.000F, 0.000F, 2.597F}, {0.000F, 0.000F, 2.646F},
    {0.000F, 0.000F, 2.667F}, {0.000F, 0.000F, 2.688F}, {0.000F, 0.000F, 2.688F}, {0.000F, 0.000F, 2.674F},
    {0.000F, 0.000F, 2.646F}, {0.000F, 0.000F, 2.604F}, {0.000F, 0.000F, 2.548F}, {0.000F, 0.315F, 2.478F},
    {0.000F, 0.602F, 2.394F}, {0.000F, 0.875F, 2.296F}, {0.000F, 1.127F, 2.184F}, {0.000F, 1.365F, 2.058F},
    {0.000F, 1.589F, 1.918F}, {0.000F, 1.792F, 1.764F}, {0.000F, 1.981F, 1.596F}, {0.000F, 2.142F, 1.407F},
    {0.000F, 2.303F, 1.218F}, {0.000F, 2.429F, 1.008F}, {0.000F, 2.548F, 0.777F}, {0.000F, 2.646F, 0.546F},
    {0.000F, 2.730F, 0.287F}, {0.000F, 2.793F, 0.021F}, {0.175F, 2.842F, 0.000F}, {0.511F, 2.870F, 0.000F},
    {0.826F, 2.884F, 0.000F}, {1.120F, 2.877F, 0.000F}, {1.393F, 2.849F, 0.000F}, {1.652F, 2.821F, 0.000F},
    {1.876F, 2.751F, 0.000F}, {2.086F, 2.688F, 0.000F}, {2.268F, 2.590F, 0.000F}, {2.443F, 2.478F, 0.000F},
    {2.583F, 2.359F, 0.000F}, {2.709F, 2.212F, 0.000F}, {2.807F, 2.044F, 0.000F}, {2.891F, 1.876F, 0.000F},
    {2.954F, 1.673F, 0.000F}, {2.989F, 1.456F, 0.000F}, {3.003F, 1.232F, 0.000F}, {3.003F, 0.980F, 0.000F},
    {2.968F, 0.714F, 0.000F}, {2.926F, 0.434F, 0.000F}, {2.863F, 0.133F, 0.000F}, {2.765F, 0.000F, 0.000F},
    {2.653F, 0.000F, 0.000F}, {2.520F, 0.000F, 0.000F}, {2.366F, 0.000F, 0.000F}, {2.191F, 0.000F, 0.000F},
    {1.995F, 0.000F, 0.000F}, {1.778F, 0.000F, 0.000F}, {1.533F, 0.000F, 0.000F}, {1.274F, 0.000F, 0.000F},
    {0.994F, 0.000F, 0.000F}, {0.686F, 0.000F, 0.000F}};

}  // namespace

SDL_KERNEL Band spectral_band(int index, int count) {
  const float width = static_cast<float>(std::size(hues)) / static_cast<float>(count);
  const float from = width * static_cast<float>(index);
  Rgb sum(0);
  for (auto step = static_cast<std::size_t>(from); step < std::size(hues); ++step) {
    const float covered =
        std::min(from + width, static_cast<float>(step + 1)) - std::max(from, static_cast<float>(step));
    if (covered <= 0) break;
    sum += covered * Rgb(hues[step][0], hues[step][1], hues[step][2]);
  }
  return {0.5F - (static_cast<float>(index) + 0.5F) / static_cast<float>(count), sum / width};
}

}  // namespace sdl
