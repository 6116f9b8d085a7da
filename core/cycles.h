#pragma once

#include "core/packet.h"

// The language has two cycles: a function may evaluate a pigment or a pattern, and a pattern may ask about
// an object at a point. These declarations are all that a lower folder knows of a higher one.
namespace sdl {

struct Pigment;
struct Pattern;
struct Solid;

SDL_KERNEL Color color_at(const Pigment& pigment, const Vec3& point);              ///< Defined in material/.
SDL_KERNEL double value_at(const Pattern& pattern, const Vec3& point);             ///< Defined in material/.
SDL_KERNEL bool contains(const Solid& solid, const Vec3& point, double time = 0);  ///< Defined in geometry/.
/// A blob's field or an isosurface's function. Defined in geometry/.
SDL_KERNEL double potential_at(const Solid& solid, const Vec3& point);

// The first two, at the points of a packet. Defined in material/.
void find_colors_at(const Pigment& pigment, const Packet<Vec3>& points, int count, Packet<Color>& colors);
void find_values_at(const Pattern& pattern, const Packet<Vec3>& points, int count, Packet<double>& values);

}  // namespace sdl
