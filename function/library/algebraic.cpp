// Each polynomial was fitted to POV-Ray's values, so some differ from the textbook's in sign or in a
// coefficient. P0 is always the field strength, which multiplies the polynomial.

#include <numbers>

#include "function/library/families.h"

namespace sdl {
namespace {

constexpr double field_limit = 10;

Expression cube(Expression a) { return square(a) * a; }
Expression fourth(Expression a) { return square(square(a)); }
Expression limited(Expression value, Expression limit) { return min(max(value, -limit), limit); }

/// From the x axis.
Expression girth(const Arguments& a) { return square(a.y) + square(a.z); }
Expression fourth_powers(const Arguments& a) { return fourth(a.x) + fourth(a.y) + fourth(a.z); }
Expression squared_pairs(const Arguments& a) { return square(a.x) * girth(a) + square(a.y * a.z); }

// ---- Surfaces

Expression bicorn(const Arguments& a) {
  const Expression inset = square(a.p[1]) - a.axis_distance_squared();
  return square(a.y) * inset - square(2 * a.p[1] * a.y - inset);
}

Expression bifolia(const Arguments& a) {
  return a.p[1] * a.y * a.axis_distance_squared() - square(a.radius_squared());
}

/// Apéry's equation.
Expression boy_surface(const Arguments& a) {
  using std::numbers::sqrt2;
  const Expression x2 = square(a.x), y2 = square(a.y), z2 = square(a.z), r2 = x2 + y2, w = (1 - a.z) * a.z;
  const Expression linear =
      27 * square(r2) - 24 * z2 * r2 + 36 * sqrt2 * a.y * a.z * (y2 - 3 * x2) + 4 * square(z2);
  const Expression rest =
      -81 * square(r2) - 72 * z2 * r2 + 108 * sqrt2 * a.x * a.z * (x2 - 3 * y2) + 4 * square(z2);
  return a.p[1] *
         (64 * cube(w) - 48 * square(w) * (3 * r2 + 2 * z2) + 12 * w * linear + (9 * r2 - 2 * z2) * rest);
}

Expression crossed_trough(const Arguments& a) { return square(a.x * a.z) - a.y; }
Expression cubic_saddle(const Arguments& a) { return a.z + cube(a.y) - cube(a.x); }

Expression cushion(const Arguments& a) {
  const Expression x2 = square(a.x), y2 = square(a.y), z2 = square(a.z);
  return x2 * (1 + z2) + y2 * (1 + 2 * a.z - z2) - z2 * (2 - 2 * a.z + z2) - square(x2 + y2);
}

Expression devils_curve(const Arguments& a) {
  return fourth(a.y) - 0.25 * square(a.y) + 0.36 * square(a.x) - square(a.axis_distance_squared());
}

/// A displaced torus, inverted in a sphere.
Expression dupin_cyclid(const Arguments& a) {
  const Expression major2 = square(a.p[1]), minor2 = square(a.p[2]), dx = a.p[3], dy = a.p[4];
  const Expression inversion = square(a.p[5]), r2 = a.radius_squared();
  const Expression ring = square(inversion) - 2 * inversion * (dx * a.x + dy * a.y) +
                          (square(dx) + square(dy) + major2 - minor2) * r2;
  const Expression skew = 8 * dy * inversion * (minor2 - major2) * a.y * r2;
  return 4 * major2 * (square(inversion * a.x - dx * r2) + square(inversion * a.z)) - square(ring) + skew;
}

Expression enneper(const Arguments& a) {
  constexpr double least_divisor = 0.2;
  const Expression saddle =
      (square(a.y) - square(a.x)) / (2 * select(abs(a.z) - least_divisor, least_divisor, a.z));
  return 1.5 * square(saddle) - cube(saddle + 2.0 / 9 * square(a.z));
}

Expression folium(Expression x, Expression girth, const Expression* p) {
  return girth * (1 + (p[2] - 4 * p[1]) * x) + square(x) * (1 + p[2]);
}

Expression folium_surface(const Arguments& a) { return folium(a.x, girth(a), a.p); }
Expression glob(const Arguments& a) { return 0.5 * fourth(a.x) * (1 + a.x) - girth(a); }

Expression heart(const Arguments& a) {
  return (0.1 * square(a.x) + square(a.y)) * cube(a.z) - cube(2 * square(a.x) + girth(a) - 1);
}

Expression hunt_surface(const Arguments& a) {
  return -4 * cube(a.radius_squared() - 13) -
         27 * square(3 * square(a.x) + square(a.y) - 4 * square(a.z) - 12);
}

/// A torus if `across` is the squared distance from the y axis and `weight` is 2.
Expression toric(const Arguments& a, Expression across, double weight) {
  const Expression sum = square(a.p[1]) + square(a.p[2]), difference = square(a.p[1]) - square(a.p[2]);
  return weight * (sum * across - difference * square(a.y)) - square(across + square(a.y)) -
         square(difference);
}

Expression torus2(const Arguments& a) { return toric(a, a.axis_distance_squared(), 2); }
Expression hyperbolic_torus(const Arguments& a) { return toric(a, square(a.x) - square(a.z), 2); }
Expression parabolic_torus(const Arguments& a) { return toric(a, square(a.x) - a.z, 1); }

Expression kampyle(const Arguments& a) {
  return square(a.p[2] * a.x) * (square(a.x) - square(a.p[1])) - girth(a);
}

Expression klein_bottle(const Arguments& a) {
  const Expression upper = a.radius_squared() - 2 * a.y - 1, lower = upper + 4 * a.y;
  return lower * (8 * square(a.z) - square(upper)) - 16 * a.x * a.z * upper;
}

Expression kummer_v1(const Arguments& a) {
  return a.radius_squared() + squared_pairs(a) - fourth_powers(a) - 1;
}

Expression kummer_v2(const Arguments& a) {
  return 1 - fourth_powers(a) - a.p[1] * a.radius_squared() - a.p[2] * squared_pairs(a) -
         a.p[3] * a.x * a.y * a.z;
}

Expression lemniscate(const Arguments& a) { return square(a.x) - fourth(a.x) - girth(a); }
Expression mitre(const Arguments& a) {
  return square(a.y) * (1 - girth(a)) - 4 * square(a.x) * a.radius_squared();
}
Expression nodal_cubic(const Arguments& a) { return 6 * a.y * a.z - cube(a.y) - cube(a.z); }

Expression ovals_of_cassini(const Arguments& a) {
  const Expression major2 = square(a.p[1]);
  return a.p[3] * major2 * a.axis_distance_squared() + square(a.p[2]) - square(a.radius_squared() + major2);
}

Expression paraboloid(const Arguments& a) { return a.y - a.axis_distance_squared(); }
Expression pillow(const Arguments& a) { return fourth_powers(a) - a.radius_squared(); }
Expression piriform(const Arguments& a) { return cube(a.x) * (a.x - 1) + girth(a); }
Expression quartic_paraboloid(const Arguments& a) { return a.y - fourth(a.x) - fourth(a.z); }
Expression quartic_saddle(const Arguments& a) { return a.y - fourth(a.x) + fourth(a.z); }

Expression quartic_cylinder(const Arguments& a) {
  return square(a.p[1] * a.p[2]) - a.axis_distance_squared() * (square(a.y) + square(a.p[2]));
}

Expression steiners_roman(const Arguments& a) { return -squared_pairs(a) - a.x * a.y * a.z; }

Expression strophoid(Expression x, Expression girth, const Expression* p) {
  return (x - p[2]) * girth + square(p[3] * x) * (p[1] + x);
}

Expression strophoid_surface(const Arguments& a) { return strophoid(a.x, girth(a), a.p); }

Expression torus_gumdrop(const Arguments& a) {
  return 20 * a.radius_squared() - 4 * (fourth(a.x) + square(girth(a))) - 17 * (square(a.x) * girth(a) + 1);
}

Expression umbrella(const Arguments& a) { return a.y * square(a.z) - square(a.x); }
Expression witch_of_agnesi(const Arguments& a) {
  return a.p[1] * (1 - a.y) - a.y * a.axis_distance_squared();
}

// ---- Plane curves

using Parameters = const Expression*;

Expression figure_eight(Planar at, Parameters) { return square(at.x) * (abs(at.x) - 1) + square(at.y); }

Expression tacnode(Planar at, Parameters) {
  return square(at.x) * (3 * at.y - 2 * square(at.x)) - square(at.y * (at.y - 1));
}

Expression ramphoid_cusp(Planar at, Parameters) {
  return at.x * square(at.y) * (1 - at.x) - square(square(at.x) - at.y);
}

Expression trifolium(Planar at, Parameters) {
  return cube(at.y) - 3 * square(at.x) * at.y - square(square(at.x) + square(at.y));
}

Expression devils_curve_2d(Planar at, Parameters p) {
  return square(at.y) * (square(at.y) - square(p[2])) - square(at.x) * (square(at.x) - square(p[1]));
}

Expression folium_2d(Planar at, Parameters p) { return -folium(at.x, square(at.y), p); }

Expression kampyle_2d(Planar at, Parameters p) {
  return square(p[2] * at.x) * (square(at.x) - p[1] * p[2]) - square(at.y);
}

Expression lemniscate_2d(Planar at, Parameters p) {
  return square(p[2] * at.x) * (square(p[1]) - square(at.x)) - square(at.y);
}

Expression piriform_2d(Planar at, Parameters p) {
  return square(p[3]) * cube(at.x) * (p[1] + p[2] * at.x) - square(at.y);
}

Expression strophoid_2d(Planar at, Parameters p) { return strophoid(at.x, square(at.y), p); }
Expression witch_of_agnesi_2d(Planar at, Parameters p) { return p[2] - at.y * (square(p[1]) + square(at.x)); }

// ---- Rows

template <Expression (*Polynomial)(const Arguments&)>
constexpr LibraryFunction surface(int number, std::string_view name, int parameters) {
  return {number, name, 3 + parameters, [](const Expression* arguments) {
            const Arguments a(arguments);
            return limited(a.p[0] * Polynomial(a), field_limit);
          }};
}

/// The last three parameters of a curve say whether it is revolved, at what offset and at what angle.
Planar in_plane_of_curve(const Arguments& a, int parameters) {
  const Expression* const revolution = a.p + parameters - 3;
  const Planar revolved = Planar{a.axis_distance() - revolution[1], a.y}.turned_degrees(revolution[2]);
  return {select(-revolution[0], revolved.x, a.x), select(-revolution[0], revolved.y, a.y)};
}

template <Expression (*Polynomial)(Planar, Parameters), int Count>
constexpr LibraryFunction curve(int number, std::string_view name) {
  // The curves with only five parameters have no shape to vary, and P1 is their limit.
  return {number, name, 3 + Count, [](const Expression* arguments) {
            const Arguments a(arguments);
            return limited(a.p[0] * Polynomial(in_plane_of_curve(a, Count), a.p),
                           Count == 5 ? a.p[1] : field_limit);
          }};
}

constexpr LibraryFunction algebraic_rows[] = {
    curve<figure_eight, 5>(0, "f_algbr_cyl1"),
    curve<tacnode, 5>(1, "f_algbr_cyl2"),
    curve<ramphoid_cusp, 5>(2, "f_algbr_cyl3"),
    curve<trifolium, 5>(3, "f_algbr_cyl4"),
    surface<bicorn>(4, "f_bicorn", 2),
    surface<bifolia>(5, "f_bifolia", 2),
    surface<boy_surface>(8, "f_boy_surface", 2),
    surface<crossed_trough>(11, "f_crossed_trough", 1),
    surface<cubic_saddle>(12, "f_cubic_saddle", 1),
    surface<cushion>(13, "f_cushion", 1),
    surface<devils_curve>(14, "f_devils_curve", 1),
    curve<devils_curve_2d, 6>(15, "f_devils_curve_2d"),
    surface<dupin_cyclid>(16, "f_dupin_cyclid", 6),
    surface<enneper>(18, "f_enneper", 1),
    surface<folium_surface>(20, "f_folium_surface", 3),
    curve<folium_2d, 6>(21, "f_folium_surface_2d"),
    surface<glob>(22, "f_glob", 1),
    surface<heart>(23, "f_heart", 1),
    surface<hunt_surface>(30, "f_hunt_surface", 1),
    surface<hyperbolic_torus>(31, "f_hyperbolic_torus", 3),
    surface<kampyle>(33, "f_kampyle_of_eudoxus", 3),
    curve<kampyle_2d, 6>(34, "f_kampyle_of_eudoxus_2d"),
    surface<klein_bottle>(35, "f_klein_bottle", 1),
    surface<kummer_v1>(36, "f_kummer_surface_v1", 1),
    surface<kummer_v2>(37, "f_kummer_surface_v2", 4),
    surface<lemniscate>(38, "f_lemniscate_of_gerono", 1),
    curve<lemniscate_2d, 6>(39, "f_lemniscate_of_gerono_2d"),
    surface<mitre>(41, "f_mitre", 1),
    surface<nodal_cubic>(42, "f_nodal_cubic", 1),
    surface<cushion>(43, "f_odd", 1),
    surface<ovals_of_cassini>(44, "f_ovals_of_cassini", 4),
    surface<paraboloid>(45, "f_paraboloid", 1),
    surface<parabolic_torus>(46, "f_parabolic_torus", 3),
    surface<pillow>(48, "f_pillow", 1),
    surface<piriform>(49, "f_piriform", 1),
    curve<piriform_2d, 7>(50, "f_piriform_2d"),
    surface<quartic_paraboloid>(54, "f_quartic_paraboloid", 1),
    surface<quartic_saddle>(55, "f_quartic_saddle", 1),
    surface<quartic_cylinder>(56, "f_quartic_cylinder", 3),
    surface<steiners_roman>(65, "f_steiners_roman", 1),
    surface<strophoid_surface>(66, "f_strophoid", 4),
    curve<strophoid_2d, 7>(67, "f_strophoid_2d"),
    surface<torus2>(71, "f_torus2", 3),
    surface<torus_gumdrop>(72, "f_torus_gumdrop", 1),
    surface<umbrella>(73, "f_umbrella", 1),
    surface<witch_of_agnesi>(74, "f_witch_of_agnesi", 2),
    curve<witch_of_agnesi_2d, 6>(75, "f_witch_of_agnesi_2d"),
};

}  // namespace

std::span<const LibraryFunction> algebraic_functions() { return algebraic_rows; }

}  // namespace sdl
