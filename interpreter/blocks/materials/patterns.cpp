#include "interpreter/blocks/materials/patterns.h"

#include <fmt/format.h>

#include "interpreter/blocks/function.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/blocks/materials/images.h"
#include "interpreter/blocks/object.h"
#include "interpreter/blocks/transform.h"
#include "scene/scene.h"

namespace sdl {
namespace {

template <class Kind>
void choose_kind(Reader& in, PatternTable& table, const Kind& kind) {
  table.pattern.kind = in.arena().intern(kind);
}

template <class Kind>
void plain(Reader& in, PatternTable& table) {
  choose_kind(in, table, Kind{});
}

template <class Kind>
void banded(Reader& in, PatternTable& table, const Kind& kind) {
  choose_kind(in, table, kind);
  table.pattern.settings.wave = Wave::Triangle;
}

/// Its value is not multiplied and wrapped unless a frequency is written.
template <class Kind>
void uncycled(Reader& in, PatternTable& table, const Kind& kind) {
  choose_kind(in, table, kind);
  table.pattern.settings.frequency = 0;
}

template <class Kind>
void listed(Reader& in, PatternTable& table) {
  uncycled(in, table, Kind{});
  table.read_list(Kind::entries);
}

void read_object_pattern(Reader& in, PatternTable& table) {
  Block block(in, Keyword::object);
  Object object = read_object(in);
  while (block.read_item(transform_items().into(object.parent_from_object))) object.probe = nullptr;
  uncycled(in, table, ObjectPattern{solid_of(in, object)});
  in.skip_comma();
  table.read_list(ObjectPattern::entries);
  block.close();
}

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

template <Keyword Name>
void read_power_fractal(Reader& in, PatternTable& table) {
  choose_kind(in, table, read_fractal(in, FractalPattern::Formula::Power, Name));
}

void read_magnet(Reader& in, PatternTable& table) {
  using enum FractalPattern::Formula;
  const FractalPattern::Formula formula = read_int_within(in, Keyword::magnet, 1, 2) == 1 ? Magnet1 : Magnet2;
  const Keyword name = in.peek_keyword();
  if (name != Keyword::mandel && name != Keyword::julia) in.fail_expected("'mandel' or 'julia'");
  in.advance();
  choose_kind(in, table, read_fractal(in, formula, name));
}

void read_tiling(Reader& in, PatternTable& table) {
  const int number = read_int_within(in, Keyword::tiling, 1, PeriodicTiling::count + 3);
  if (number <= PeriodicTiling::count) {
    choose_kind(in, table, PeriodicTiling::numbered(in.arena(), number));
  } else {
    choose_kind(in, table, PenroseTiling{PenroseTiling::Tiles(number - PeriodicTiling::count - 1)});
  }
}

const Items<PatternTable>& pattern_types() {
  using Table = PatternTable;
  static const Items<Table> items{
      {Keyword::agate, plain<Agate>},
      {Keyword::aoi, plain<AngleOfIncidence>},
      {Keyword::average, plain<Average>},
      {Keyword::boxed, plain<Boxed>},
      {Keyword::bozo, plain<Bozo>},
      {Keyword::brick, listed<Brick>},
      {Keyword::bumps, plain<Bumps>},
      {Keyword::cells, plain<Cells>},
      {Keyword::checker, listed<Checker>},
      {Keyword::crackle, plain<Crackle>},
      {Keyword::cubic, listed<CubicPattern>},
      {Keyword::cylindrical,
       [](Reader& in, Table& t) {
         choose_kind(in, t, Falloff{{1, 0, 1}});
       }},
      {Keyword::density_file, [](Reader& in, Table& t) { choose_kind(in, t, read_density_file(in)); }},
      {Keyword::dents, plain<Dents>},
      {Keyword::function,
       [](Reader& in, Table& t) { choose_kind(in, t, FunctionPattern{read_point_function(in)}); }},
      {Keyword::gradient,
       [](Reader& in, Table& t) { choose_kind(in, t, Gradient{unit_or(in.read_vector(), Vec3(0))}); }},
      {Keyword::granite, plain<Granite>},
      {Keyword::hexagon, listed<Hexagon>},
      {Keyword::image_pattern, [](Reader& in, Table& t) { uncycled(in, t, read_image_pattern(in)); }},
      {Keyword::julia, read_power_fractal<Keyword::julia>},
      {Keyword::leopard, plain<Leopard>},
      {Keyword::magnet, read_magnet},
      {Keyword::mandel, read_power_fractal<Keyword::mandel>},
      {Keyword::marble, [](Reader& in, Table& t) { banded(in, t, Marble{}); }},
      {Keyword::object, read_object_pattern},
      {Keyword::onion, plain<Onion>},
      {Keyword::pavement, plain<Pavement>},
      {Keyword::pigment_pattern,
       [](Reader& in, Table& t) { choose_kind(in, t, GreyOfPigment{read_pigment(in)}); }},
      {Keyword::planar,
       [](Reader& in, Table& t) {
         choose_kind(in, t, Falloff{{0, 1, 0}});
       }},
      {Keyword::quilted, [](Reader& in, Table& t) { uncycled(in, t, Quilted{}); }},
      {Keyword::radial, plain<Radial>},
      {Keyword::ripples, [](Reader& in, Table& t) { choose_kind(in, t, Ripples::alike()); }},
      {Keyword::slope, [](Reader& in, Table& t) { choose_kind(in, t, read_slope(in)); }},
      {Keyword::spherical,
       [](Reader& in, Table& t) {
         choose_kind(in, t, Falloff{{1, 1, 1}});
       }},
      {Keyword::spiral1,
       [](Reader& in, Table& t) {
         banded(in, t, Spiral{in.read_int(), false});
       }},
      {Keyword::spiral2,
       [](Reader& in, Table& t) {
         banded(in, t, Spiral{in.read_int(), true});
       }},
      {Keyword::spotted, plain<Spotted>},
      {Keyword::square, listed<Square>},
      {Keyword::tiling, read_tiling},
      {Keyword::triangular, listed<Triangular>},
      {Keyword::waves, [](Reader& in, Table& t) { choose_kind(in, t, Ripples::varied()); }},
      {Keyword::wood, [](Reader& in, Table& t) { banded(in, t, Wood{}); }},
      {Keyword::wrinkles, plain<Wrinkles>},
  };
  return items;
}

template <Wave Shape>
void choose_wave(Reader&, PatternSettings& settings) {
  settings.wave = Shape;
}

const Items<PatternSettings>& setting_items() {
  using Settings = PatternSettings;
  static const Items<Settings> items{
      {Keyword::frequency, [](Reader& in, Settings& s) { s.frequency = in.read_float(); }},
      {Keyword::phase, [](Reader& in, Settings& s) { s.phase = in.read_float(); }},
      {Keyword::noise_generator,
       [](Reader& in, Settings& s) {
         s.own_generator = read_int_within(in, Keyword::noise_generator, 0, 3);
       }},
      {Keyword::ramp_wave, choose_wave<Wave::Ramp>},
      {Keyword::sine_wave, choose_wave<Wave::Sine>},
      {Keyword::triangle_wave, choose_wave<Wave::Triangle>},
      {Keyword::scallop_wave, choose_wave<Wave::Scallop>},
      {Keyword::cubic_wave, choose_wave<Wave::Cubic>},
      {Keyword::poly_wave,
       [](Reader& in, Settings& s) {
         s.wave = Wave::Poly;
         s.poly_exponent = in.accept_float().value_or(s.poly_exponent);
       }},
  };
  return items;
}

FractalPattern::Coloring read_coloring(Reader& in, Keyword name, int last_type) {
  const int type = read_int_within(in, name, 0, last_type);
  in.skip_comma();
  return {type, in.read_float()};
}

/// The modifiers that only one kind of pattern has.
template <class Kind>
extern const Items<Kind> own_items;

template <>
const Items<Agate> own_items<Agate>{
    {Keyword::agate_turb, [](Reader& in, Agate& a) { a.turbulence = in.read_float(); }},
};

template <>
const Items<Brick> own_items<Brick>{
    {Keyword::brick_size, [](Reader& in, Brick& b) { b.size = in.read_vector(); }},
    {Keyword::mortar, [](Reader& in, Brick& b) { b.mortar = in.read_float(); }},
};

template <>
const Items<Crackle> own_items<Crackle>{
    {Keyword::form, [](Reader& in, Crackle& c) { c.form = in.read_vector(); }},
    {Keyword::metric, [](Reader& in, Crackle& c) { c.metric = in.read_vector().x; }},
    {Keyword::offset, [](Reader& in, Crackle& c) { c.offset = in.read_float(); }},
    {Keyword::solid, [](Reader&, Crackle& c) { c.solid = true; }},
};

template <>
const Items<DensityFile> own_items<DensityFile>{
    {Keyword::interpolate,
     [](Reader& in, DensityFile& d) {
       d.interpolation = DensityFile::Interpolation(read_int_or(in, Keyword::interpolate, 0, 2, 2));
     }},
};

template <>
const Items<Facets> own_items<Facets>{
    {Keyword::size, [](Reader& in, Facets& f) { f.size = in.read_float(); }},
    {Keyword::coords, [](Reader& in, Facets& f) { f.coords = in.read_float(); }},
    {Keyword::metric, [](Reader& in, Facets& f) { f.metric = in.read_vector().x; }},
};

template <>
const Items<FractalPattern> own_items<FractalPattern>{
    {Keyword::exponent,
     [](Reader& in, FractalPattern& f) { f.exponent = read_int_or(in, Keyword::exponent, 2, 33, 2); }},
    {Keyword::exterior,
     [](Reader& in, FractalPattern& f) { f.exterior = read_coloring(in, Keyword::exterior, 8); }},
    {Keyword::interior,
     [](Reader& in, FractalPattern& f) { f.interior = read_coloring(in, Keyword::interior, 6); }},
};

Pavement::Corner read_corner(Reader& in, Keyword name) {
  return Pavement::Corner(read_int_or(in, name, 0, name == Keyword::form ? 3 : 2, 0));
}

template <>
const Items<Pavement> own_items<Pavement>{
    {Keyword::number_of_sides, [](Reader& in, Pavement& p) { p.sides = in.read_int(); }},
    {Keyword::number_of_tiles, [](Reader& in, Pavement& p) { p.cells = in.read_int(); }},
    {Keyword::pattern, [](Reader& in, Pavement& p) { p.variant = in.read_int(); }},
    {Keyword::exterior, [](Reader& in, Pavement& p) { p.exterior = read_corner(in, Keyword::exterior); }},
    {Keyword::interior, [](Reader& in, Pavement& p) { p.interior = read_corner(in, Keyword::interior); }},
    {Keyword::form, [](Reader& in, Pavement& p) { p.form = read_corner(in, Keyword::form); }},
};

const PavementLayout* find_layout(Reader& in, Location at, const Pavement& pavement) {
  const std::span<const PavementLayout> variants = pavement.variants();
  if (variants.empty())
    in.fail(at, "a pavement's tile is 1 to 6 cells of 3 or 4 sides, or 1 to 5 of 6 sides");
  if (pavement.variant < 1 || pavement.variant > std::ssize(variants)) {
    in.fail(at, fmt::format("this pavement's 'pattern' must be from 1 to {}", variants.size()));
  }
  return &variants[pavement.variant - 1];
}

template <>
const Items<Quilted> own_items<Quilted>{
    {Keyword::control0, [](Reader& in, Quilted& q) { q.control0 = in.read_float(); }},
    {Keyword::control1, [](Reader& in, Quilted& q) { q.control1 = in.read_float(); }},
};

template <class... Kinds>
struct OwnItems {
  static bool read(Reader& in, Keyword keyword, Pattern& pattern) {
    return (read_for<Kinds>(in, keyword, pattern) || ...);
  }

  static void list(std::vector<Keyword>& keywords) { (own_items<Kinds>.list(keywords), ...); }

  template <class Kind>
  static bool read_for(Reader& in, Keyword keyword, Pattern& pattern) {
    if (!pattern.is<Kind>() || !own_items<Kind>.has(keyword)) return false;
    [[maybe_unused]] const Location at = in.location();
    Kind changed = *pattern.kind.as<Kind>();
    while (own_items<Kind>.into(changed).read(in, in.peek_keyword())) {
    }
    if constexpr (std::is_same_v<Kind, Pavement>) changed.layout = find_layout(in, at, changed);
    pattern.kind = in.arena().intern(changed);
    return true;
  }
};

using AllOwnItems = OwnItems<Agate, Brick, Crackle, DensityFile, Facets, FractalPattern, Pavement, Quilted>;

}  // namespace

Pattern blank_pattern(Reader& in) { return {.settings = {.scene_noise = &in.scene().settings.noise}}; }

bool names_a_pattern(Keyword keyword) { return pattern_types().has(keyword); }

bool PatternTable::read(Reader& in, Keyword keyword) {
  if (in.accept(Keyword::warp)) {
    pattern.placement.add(in.arena(), read_warp(in));
    return true;
  }
  // It counts only in a normal, which reads it first.
  if (in.accept(Keyword::no_bump_scale)) return true;
  const EachTransform transforms{[&](const Transform& step) { pattern.placement.add(step.inverse()); }};
  return transforms.read(in, keyword) || pattern_types().into(*this).read(in, keyword) ||
         turbulence_warp_items().into(pattern.settings.turbulence).read(in, keyword) ||
         setting_items().into(pattern.settings).read(in, keyword) || AllOwnItems::read(in, keyword, pattern);
}

void PatternTable::list(std::vector<Keyword>& keywords) {
  keywords.push_back(Keyword::warp);
  transform_items().list(keywords);
  pattern_types().list(keywords);
  turbulence_warp_items().list(keywords);
  setting_items().list(keywords);
  AllOwnItems::list(keywords);
}

int read_int_within(Reader& in, Keyword name, int least, int most) {
  const Location at = in.location();
  const int value = in.read_int();
  if (value < least || value > most) {
    in.fail(at, fmt::format("'{}' must be from {} to {}, not {}", spelling(name), least, most, value));
  }
  return value;
}

int read_int_or(Reader& in, Keyword name, int least, int most, int stand_in) {
  const Location at = in.location();
  const int value = in.read_int();
  if (value >= least && value <= most) return value;
  in.warn(at, fmt::format("'{}' is from {} to {}; {} is taken as {}", spelling(name), least, most, value,
                          stand_in));
  return stand_in;
}

void check_nesting(Reader& in, Location at, const MaterialTraits& traits) {
  if (traits.depth > limits::block_depth) {
    in.fail(at, fmt::format("patterns are nested more than {} deep", limits::block_depth));
  }
  if (traits.patterns > limits::texture_patterns) {
    in.fail(at, fmt::format("this is made of more than {} patterns", limits::texture_patterns));
  }
}

const Pattern* read_pattern_block(Reader& in) {
  Block block(in, Keyword::pattern);
  Pattern pattern = blank_pattern(in);
  block.read_to_end(PatternTable{pattern, [](int) {}});
  if (!pattern.kind || pattern.is<Average>())
    in.fail(block.location(), "this block needs a pattern that has a value");
  check_nesting(in, block.location(), pattern.traits_around({}));
  return in.arena().intern(pattern);
}

}  // namespace sdl
