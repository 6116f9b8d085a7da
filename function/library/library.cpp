#include "function/library/library.h"

namespace sdl {
namespace {

using Arguments = const Expression*;

Expression radius(Arguments a) { return sqrt(square(a[0]) + square(a[1]) + square(a[2])); }
Expression axis_distance(Arguments a) { return sqrt(square(a[0]) + square(a[2])); }
Expression polar_angle(Arguments a) { return atan2(axis_distance(a), a[1]); }
Expression azimuth(Arguments a) { return atan2(a[0], a[2]); }
Expression sphere(Arguments a) { return radius(a) - a[3]; }
Expression torus(Arguments a) { return sqrt(square(axis_distance(a) - a[3]) + square(a[1])) - a[4]; }
Expression scene_noise(Arguments a) { return Expression::of(Op::Noise, {a[0], a[1], a[2], 0}); }
Expression chosen_noise(Arguments a) { return Expression::of(Op::Noise, {a[0], a[1], a[2], a[3]}); }

constexpr LibraryFunction library[] = {
    {47, "f_ph", 3, polar_angle},
    {57, "f_r", 3, radius},
    {61, "f_sphere", 4, sphere},
    {69, "f_th", 3, azimuth},
    {70, "f_torus", 5, torus},
    {76, "f_noise3d", 3, scene_noise},
    {78, "f_noise_generator", 4, chosen_noise},
};

}  // namespace

const LibraryFunction* find_library_function(int number) {
  const auto* const found = std::find_if(std::begin(library), std::end(library),
                                         [&](const LibraryFunction& row) { return row.number == number; });
  return found == std::end(library) ? nullptr : found;
}

}  // namespace sdl
