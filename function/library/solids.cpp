#include <array>
#include <numbers>

#include "function/library/families.h"

namespace sdl {
namespace {

using std::numbers::sqrt3;

Expression floor(Expression a) { return Expression::of("floor", {a}); }

/// The offset from the nearest multiple of `period`.
Expression centred(Expression value, Expression period) {
  return value - period * floor(value / period + 0.5);
}

// ---- Coordinates and simple solids

Expression radius(const Arguments& a) { return sqrt(a.radius_squared()); }
Expression polar_angle(const Arguments& a) { return atan2(a.axis_distance(), a.y); }
Expression azimuth(const Arguments& a) { return atan2(a.x, a.z); }
Expression sphere(const Arguments& a) { return radius(a) - a.p[0]; }
Expression torus(const Arguments& a) { return Planar{a.axis_distance() - a.p[0], a.y}.length() - a.p[1]; }

Expression ellipsoid(const Arguments& a) {
  return sqrt(square(a.x * a.p[0]) + square(a.y * a.p[1]) + square(a.z * a.p[2]));
}

Expression rounded_box(const Arguments& a) {
  const auto beyond = [&](Expression at, Expression half_side) {
    return square(max(abs(at) - (half_side - a.p[0]), 0));
  };
  // Keeps the inside below zero when the corners are sharp.
  constexpr double margin = 1e-6;
  return sqrt(beyond(a.x, a.p[1]) + beyond(a.y, a.p[2]) + beyond(a.z, a.p[3])) - (a.p[0] + margin);
}

Expression superellipsoid(const Arguments& a) {
  const Expression east = a.p[0], north = a.p[1];
  const Expression equator = pow(abs(a.x), 2 / east) + pow(abs(a.y), 2 / east);
  return 1 - pow(pow(equator, east / north) + pow(abs(a.z), 2 / north), north / 2);
}

/// A ball, with a tapering half ring for its tail.
Expression comma(const Arguments& a) {
  const Expression size = a.p[0];
  const Expression head = sqrt(square(a.x - size / 2) + square(a.y) + square(a.z)) - size / 2;
  const Expression from_ring = Planar{Planar{a.x + size / 4, a.z}.length() - 0.75 * size, a.y}.length();
  return min(head, max(-a.z, from_ring - size / 2 * cos(atan2(a.z, a.x) / 2)));
}

Expression quartic_in(Expression y, const Expression* c) {
  return c[0] + y * (c[1] + y * (c[2] + y * (c[3] + y * c[4])));
}

Expression poly4(const Arguments& a) { return a.axis_distance() - max(quartic_in(a.y, a.p), -5); }

Expression polytubes(const Arguments& a) {
  const Expression reach = quartic_in(a.y, a.p + 1);
  // A fractional count sets the spacing, and leaves a gap after the last whole tube.
  const Expression spacing = 2 * pi / a.p[0];
  const Expression around = centred(azimuth(a) - select(reach, 0, pi), 2 * pi) + pi;
  const Expression past_last = around - spacing * (floor(a.p[0]) - 1);
  const Expression angle = select(past_last, centred(around, spacing), min(past_last, 2 * pi - around));
  return Planar{a.axis_distance() * cos(angle) - abs(reach), a.axis_distance() * sin(angle)}.length();
}

// ---- Densities

Expression blob(const Arguments& a) {
  const auto field = [&](Expression x, Expression strength, Expression inverse_radius) {
    return strength * square(max(1 - (square(x) + square(a.y) + square(a.z)) * square(inverse_radius), 0));
  };
  return -field(a.x + a.p[0] / 2, a.p[1], a.p[2]) - field(a.x - a.p[0] / 2, a.p[3], a.p[4]);
}

Expression blob2(const Arguments& a) {
  const auto field = [&](Expression x) { return exp(-a.p[1] * (square(x) + square(a.y) + square(a.z))); };
  return a.p[3] - a.p[2] * (field(a.x) + field(a.x - a.p[0]));
}

/// A Gaussian for each axis, whose falloff in the other two directions is scaled by P0.
std::array<Expression, 3> gaussians(const Arguments& a) {
  const auto on = [&](Expression axis) {
    return exp(-a.p[1] * ((1 - a.p[0]) * square(axis) + a.p[0] * a.radius_squared()));
  };
  return {on(a.x), on(a.y), on(a.z)};
}

Expression cross_ellipsoids(const Arguments& a) {
  const auto fields = gaussians(a);
  return a.p[3] - a.p[2] * max(max(fields[0], fields[1]), fields[2]);
}

Expression isect_ellipsoids(const Arguments& a) {
  const auto fields = gaussians(a);
  return a.p[3] - a.p[2] * min(min(fields[0], fields[1]), fields[2]);
}

Expression summed_gaussians(const Arguments& a) {
  const auto fields = gaussians(a);
  return fields[0] + fields[1] + fields[2];
}

Expression flange_cover(const Arguments& a) { return a.p[3] - a.p[2] * summed_gaussians(a); }

Expression spikes(const Arguments& a) {
  return a.p[2] * (summed_gaussians(a) - a.p[4] * exp(-a.p[3] * a.radius_squared()));
}

Expression spikes_2d(const Arguments& a) {
  return a.y - a.p[0] * cos(a.p[1] * a.x) * cos(a.p[2] * a.z) * exp(-a.p[3] * a.axis_distance_squared());
}

/// The density of a 3d orbital of hydrogen.
Expression quantum(const Arguments& a) {
  return 1.2 - 1.6 * square(3 * square(a.y) - a.radius_squared()) * exp(-4.0 / 3 * radius(a));
}

// ---- Coils

/// The norm whose unit ball is a square for type 0, a circle for 1, a diamond for 2 and a star beyond.
Expression cross_section(Planar at, Expression type) {
  const Expression rounded = pow(pow(abs(at.x), 2 / type) + pow(abs(at.y), 2 / type), type / 2);
  return select(-abs(type), rounded, max(abs(at.x), abs(at.y)));
}

Expression helix1(const Arguments& a) {
  const Expression strands = a.p[0], twist = a.p[1], major = a.p[3];
  const Expression phase = centred(strands * (atan2(a.z, a.x) + twist * a.y) - pi, 2 * pi);
  const Planar from_strand{a.axis_distance() - major, phase / (a.p[4] * twist * strands)};
  return min(a.axis_distance() + major, cross_section(from_strand.turned_degrees(a.p[6]), a.p[5])) - a.p[2];
}

Expression helix2(const Arguments& a) {
  const Planar untwisted = Planar{a.x, a.z}.turned(-a.p[1] * a.y);
  return cross_section({untwisted.x - a.p[3], untwisted.y}, a.p[5]) - a.p[2];
}

Expression spiral(const Arguments& a) {
  const Expression pitch = a.p[0];
  const Expression from_winding =
      Expression::of("mod", {a.axis_distance() + pitch * atan2(a.z, a.x) / (2 * pi), pitch}) - pitch / 2;
  return max(radius(a) - a.p[2], min(cross_section({from_winding, a.y}, a.p[5]), radius(a)) - a.p[1]);
}

Expression helical_torus(const Arguments& a) {
  const Expression major = a.p[0], minor = a.p[5];
  const Planar from_ring{a.axis_distance() - major, a.y};
  const Expression phase =
      centred(a.p[1] * azimuth(a) + a.p[2] * atan2(from_ring.x, from_ring.y) - pi, 2 * pi);
  const Expression height = from_ring.length() - minor;
  const Expression winding = sqrt(square(height) + a.p[6] * square(phase));
  const Expression grooves = a.p[3] * cos(a.p[7] * atan2(a.p[8] * phase, height) + a.p[9] * azimuth(a));
  const Expression column = a.axis_distance() + major - minor;
  return min(min(from_ring.length() + minor, winding) - grooves, column) - a.p[4];
}

// ---- Lattices

/// Of a point from the nearest centres of a honeycomb's even and odd rows, folded into the first quadrant.
std::array<Planar, 2> honeycomb_offsets(const Arguments& a) {
  const Planar even{abs(centred(a.x, sqrt3)), abs(centred(a.y, 3))};
  return {even, Planar{sqrt3 / 2 - even.x, 1.5 - even.y}};
}

Expression hexagon_norm(Planar at) { return max(at.x, 0.5 * at.x + sqrt3 / 2 * at.y); }

Expression hex_x(const Arguments& a) {
  const auto offsets = honeycomb_offsets(a);
  return min(hexagon_norm(offsets[0]), hexagon_norm(offsets[1]));
}

Expression hex_y(const Arguments& a) {
  const auto offsets = honeycomb_offsets(a);
  const auto from_spokes = [](Planar at) { return min(at.y, abs(0.5 * at.y - sqrt3 / 2 * at.x)); };
  return select(hexagon_norm(offsets[0]) - hexagon_norm(offsets[1]), from_spokes(offsets[0]),
                from_spokes(offsets[1]));
}

/// Threads woven over and under each other.
Expression mesh1(const Arguments& a) {
  const auto threads = [&](Expression across, Expression spacing, Expression lift) {
    const Expression from_even = abs(centred(across, 2 * spacing));
    return min(Planar{from_even * a.p[2], (a.y - lift) * a.p[4]}.length(),
               Planar{(spacing - from_even) * a.p[2], (a.y + lift) * a.p[4]}.length());
  };
  return min(threads(a.x, a.p[0], -a.p[3] * cos(pi * a.z / a.p[1])),
             threads(a.z, a.p[1], a.p[3] * cos(pi * a.x / a.p[0])));
}

constexpr LibraryFunction solid_rows[] = {
    {6, "f_blob", 8, formula<blob>},
    {7, "f_blob2", 7, formula<blob2>},
    {9, "f_comma", 4, formula<comma>},
    {10, "f_cross_ellipsoids", 7, formula<cross_ellipsoids>},
    {17, "f_ellipsoid", 6, formula<ellipsoid>},
    {19, "f_flange_cover", 7, formula<flange_cover>},
    {24, "f_helical_torus", 13, formula<helical_torus>},
    {25, "f_helix1", 10, formula<helix1>},
    {26, "f_helix2", 10, formula<helix2>},
    {27, "f_hex_x", 4, formula<hex_x>},
    {28, "f_hex_y", 4, formula<hex_y>},
    {32, "f_isect_ellipsoids", 7, formula<isect_ellipsoids>},
    {40, "f_mesh1", 8, formula<mesh1>},
    {47, "f_ph", 3, formula<polar_angle>},
    {51, "f_poly4", 8, formula<poly4>},
    {52, "f_polytubes", 9, formula<polytubes>},
    {53, "f_quantum", 4, formula<quantum>},
    {57, "f_r", 3, formula<radius>},
    {60, "f_rounded_box", 7, formula<rounded_box>},
    {61, "f_sphere", 4, formula<sphere>},
    {62, "f_spikes", 8, formula<spikes>},
    {63, "f_spikes_2d", 7, formula<spikes_2d>},
    {64, "f_spiral", 9, formula<spiral>},
    {68, "f_superellipsoid", 5, formula<superellipsoid>},
    {69, "f_th", 3, formula<azimuth>},
    {70, "f_torus", 5, formula<torus>},
};

}  // namespace

std::span<const LibraryFunction> solid_functions() { return solid_rows; }

}  // namespace sdl
