#include "interpreter/blocks/materials/pattern_kinds.h"

#include "geometry/shapes/blob.h"
#include "geometry/shapes/isosurface.h"
#include "geometry/solids/solid.h"
#include "interpreter/blocks/function.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/materials/images.h"
#include "interpreter/blocks/object.h"
#include "interpreter/blocks/transform.h"

namespace sdl {
namespace {

Slope::Measure read_measure(Reader& in) {
  Slope::Measure measure{in.read_vector()};
  in.skip_comma();
  if (const std::optional<double> low = in.accept_float()) {
    in.skip_comma();
    const double high = in.accept_float().value_or(0);
    if (high != *low) measure = {measure.direction, *low, high};
  }
  return measure;
}

Slope read_slope(Reader& in) {
  if (in.peek().kind != TokenKind::LeftBrace) return {.slope = {in.read_vector()}};
  static const Items<Slope> items{
      {Keyword::altitude, [](Reader& in, Slope& s) { s.altitude = read_measure(in); }}};
  Block block(in, Keyword::slope);
  Slope slope{.points_at = in.accept(Keyword::point_at)};
  slope.slope = read_measure(in);
  block.read_to_end(items.into(slope));
  return slope;
}

FractalPattern read_fractal(Reader& in, FractalPattern::Formula formula, Keyword name) {
  FractalPattern fractal{formula, name == Keyword::julia};
  if (fractal.is_julia) {
    fractal.julia_constant = in.read_uv();
    in.skip_comma();
  }
  fractal.iterations = read_int_or(in, name, 0, limits::fractal_pattern_iterations, 0);
  return fractal;
}

FractalPattern::Coloring read_coloring(Reader& in, Keyword name, int last_type) {
  const int type = read_int_within(in, name, 0, last_type);
  in.skip_comma();
  return {type, in.read_float()};
}

Pavement::Corner read_corner(Reader& in, Keyword name) {
  return Pavement::Corner(read_int_or(in, name, 0, name == Keyword::form ? 3 : 2, 0));
}

void read_periods(Reader& in, Crackle& crackle) {
  const Location at = in.location();
  const Vec3 periods = in.read_vector();
  crackle.periods = round(periods);
  if (min_component(periods) < 0) in.fail(at, "the periods of a crackle's 'repeat' cannot be negative");
  if (max_component(abs(periods - crackle.periods)) > 1e-6)
    in.warn(at, "the periods of a crackle's 'repeat' are rounded to whole numbers");
}

}  // namespace

void choose_cylindrical(Reader& in, PatternTable& table) { choose_kind(in, table, Falloff{{1, 0, 1}}); }

void choose_density_file(Reader& in, PatternTable& table) { choose_kind(in, table, read_density_file(in)); }

void choose_function(Reader& in, PatternTable& table) {
  choose_kind(in, table, FunctionPattern{read_point_function(in)});
}

void choose_gradient(Reader& in, PatternTable& table) {
  choose_kind(in, table, Gradient{unit_or(in.read_vector(), Vec3(0))});
}

void choose_image_pattern(Reader& in, PatternTable& table) { uncycled(in, table, read_image_pattern(in)); }

void choose_julia(Reader& in, PatternTable& table) {
  choose_kind(in, table, read_fractal(in, FractalPattern::Formula::Power, Keyword::julia));
}

void choose_magnet(Reader& in, PatternTable& table) {
  using enum FractalPattern::Formula;
  const FractalPattern::Formula formula = read_int_within(in, Keyword::magnet, 1, 2) == 1 ? Magnet1 : Magnet2;
  const Keyword name = in.peek_keyword();
  if (name != Keyword::mandel && name != Keyword::julia) in.fail_expected("'mandel' or 'julia'");
  in.advance();
  choose_kind(in, table, read_fractal(in, formula, name));
}

void choose_mandel(Reader& in, PatternTable& table) {
  choose_kind(in, table, read_fractal(in, FractalPattern::Formula::Power, Keyword::mandel));
}

void choose_marble(Reader& in, PatternTable& table) { banded(in, table, Marble{}); }

void choose_object(Reader& in, PatternTable& table) {
  Block block(in, Keyword::object);
  Object object = read_object(in);
  while (block.read_item(transform_items().into(object.parent_from_object))) object.probe = nullptr;
  uncycled(in, table, ObjectPattern{solid_of(in, object)});
  in.skip_comma();
  table.read_list(ObjectPattern::entries);
  block.close();
}

void choose_pigment_pattern(Reader& in, PatternTable& table) {
  choose_kind(in, table, GreyOfPigment{read_pigment(in)});
}

void choose_planar(Reader& in, PatternTable& table) { choose_kind(in, table, Falloff{{0, 1, 0}}); }

void choose_potential(Reader& in, PatternTable& table) {
  Block block(in, Keyword::potential);
  Object object = read_object(in);
  while (block.read_item(transform_items().into(object.parent_from_object))) {
  }
  block.close();
  const Transform* const object_from_pattern = in.arena().make(object.parent_from_object.inverse());
  Potential potential{
      .solid = in.arena().make(Solid{.shape = object.shape, .object_from_world = object_from_pattern}),
      .sign = object.inverted ? -1.0 : 1.0};
  if (const auto* const blob = object.shape.as<Blob>()) {
    potential.threshold = blob->threshold;
  } else if (const auto* const surface = object.shape.as<Isosurface>()) {
    potential.threshold = surface->is_negated ? -surface->threshold : surface->threshold;
    potential.called = FunctionPattern(surface->function).called;
  } else {
    in.fail(block.location(), "only a blob or an isosurface has a 'potential'");
  }
  choose_kind(in, table, potential);
  table.pattern.settings.wave = Wave::Raw;
}

void choose_quilted(Reader& in, PatternTable& table) { uncycled(in, table, Quilted{}); }

void choose_ripples(Reader& in, PatternTable& table) { choose_kind(in, table, Ripples::alike()); }

void choose_slope(Reader& in, PatternTable& table) { choose_kind(in, table, read_slope(in)); }

void choose_spherical(Reader& in, PatternTable& table) { choose_kind(in, table, Falloff{{1, 1, 1}}); }

void choose_spiral1(Reader& in, PatternTable& table) { banded(in, table, Spiral{in.read_int(), false}); }

void choose_spiral2(Reader& in, PatternTable& table) { banded(in, table, Spiral{in.read_int(), true}); }

void choose_tiling(Reader& in, PatternTable& table) {
  const int number = read_int_within(in, Keyword::tiling, 1, PeriodicTiling::count + 3);
  if (number <= PeriodicTiling::count) {
    choose_kind(in, table, PeriodicTiling::numbered(in.arena(), number));
  } else {
    choose_kind(in, table, PenroseTiling{PenroseTiling::Tiles(number - PeriodicTiling::count - 1)});
  }
}

void choose_waves(Reader& in, PatternTable& table) { choose_kind(in, table, Ripples::varied()); }

void choose_wood(Reader& in, PatternTable& table) { banded(in, table, Wood{}); }

const Items<Agate> agate_items{
    {Keyword::agate_turb, [](Reader& in, Agate& a) { a.turbulence = in.read_float(); }},
};

const Items<Brick> brick_items{
    {Keyword::brick_size, [](Reader& in, Brick& b) { b.size = in.read_vector(); }},
    {Keyword::mortar, [](Reader& in, Brick& b) { b.mortar = in.read_float(); }},
};

const Items<Crackle> crackle_items{
    {Keyword::form, [](Reader& in, Crackle& c) { c.form = in.read_vector(); }},
    {Keyword::metric, [](Reader& in, Crackle& c) { c.metric = in.read_vector().x; }},
    {Keyword::offset, [](Reader& in, Crackle& c) { c.offset = in.read_float(); }},
    {Keyword::repeat, read_periods},  // 3.8
    {Keyword::solid, [](Reader&, Crackle& c) { c.solid = true; }},
};

const Items<DensityFile> density_file_items{
    {Keyword::interpolate,
     [](Reader& in, DensityFile& d) {
       d.interpolation = DensityFile::Interpolation(read_int_or(in, Keyword::interpolate, 0, 2, 2));
     }},
};

const Items<Facets> facets_items{
    {Keyword::size, [](Reader& in, Facets& f) { f.size = in.read_float(); }},
    {Keyword::coords, [](Reader& in, Facets& f) { f.coords = in.read_float(); }},
    {Keyword::metric, [](Reader& in, Facets& f) { f.metric = in.read_vector().x; }},
};

const Items<FractalPattern> fractal_pattern_items{
    {Keyword::exponent,
     [](Reader& in, FractalPattern& f) { f.exponent = read_int_or(in, Keyword::exponent, 2, 33, 2); }},
    {Keyword::exterior,
     [](Reader& in, FractalPattern& f) { f.exterior = read_coloring(in, Keyword::exterior, 8); }},
    {Keyword::interior,
     [](Reader& in, FractalPattern& f) { f.interior = read_coloring(in, Keyword::interior, 6); }},
};

const Items<Pavement> pavement_items{
    {Keyword::number_of_sides, [](Reader& in, Pavement& p) { p.sides = in.read_int(); }},
    {Keyword::number_of_tiles, [](Reader& in, Pavement& p) { p.cells = in.read_int(); }},
    {Keyword::pattern, [](Reader& in, Pavement& p) { p.variant = in.read_int(); }},
    {Keyword::exterior, [](Reader& in, Pavement& p) { p.exterior = read_corner(in, Keyword::exterior); }},
    {Keyword::interior, [](Reader& in, Pavement& p) { p.interior = read_corner(in, Keyword::interior); }},
    {Keyword::form, [](Reader& in, Pavement& p) { p.form = read_corner(in, Keyword::form); }},
};

const Items<Potential> potential_items{
    {Keyword::threshold, [](Reader& in, Potential& p) { p.subtracts_threshold = in.read_switch(); }},
};

const Items<Quilted> quilted_items{
    {Keyword::control0, [](Reader& in, Quilted& q) { q.control0 = in.read_float(); }},
    {Keyword::control1, [](Reader& in, Quilted& q) { q.control1 = in.read_float(); }},
};

}  // namespace sdl
