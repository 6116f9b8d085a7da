#include "interpreter/blocks/shapes/implicit.h"

#include <fmt/format.h>

#include <bit>
#include <map>

#include "core/limits.h"
#include "function/graph.h"
#include "geometry/shapes/fractals.h"
#include "geometry/shapes/isosurface.h"
#include "geometry/shapes/parametric_cells.h"
#include "geometry/shapes/polynomial.h"
#include "geometry/shapes/superellipsoid.h"
#include "interpreter/blocks/function.h"
#include "interpreter/evaluator/evaluator.h"
#include "scene/isosurface_holes.h"
#include "scene/scene.h"

namespace sdl {
namespace {

double read_finite(Reader& in) {
  in.skip_comma();
  return in.read_float();
}

double read_positive(Reader& in, std::string_view what, double stand_in) {
  const Location at = in.location();
  const double value = read_finite(in);
  if (value > 0) return value;
  in.warn(at, fmt::format("{} must be greater than zero; {} is used", what, stand_in));
  return stand_in;
}

double read_within(Reader& in, std::string_view what, int least, int most) {
  in.skip_comma();
  const Location at = in.location();
  const double value = in.read_float();
  if (!(value >= least && value <= most)) {
    in.fail(at, fmt::format("{} must be from {} to {}, found {}", what, least, most, value));
  }
  return value;
}

int read_count(Reader& in, std::string_view what, int least, int most) {
  return static_cast<int>(read_within(in, what, least, most));
}

const Function* read_function_item(Reader& in) {
  in.expect(Keyword::function);
  const Function* const function = read_point_function(in);
  in.skip_comma();
  return function;
}

/// Three functions of u and v, joined so that what they share is worked out once.
const Function* read_coordinates(Reader& in) {
  Graph graph(in.arena(), in.scene().settings.noise);
  const std::array<Expression, 3> arguments{graph.variable(), graph.variable(), 0};
  std::array<Expression, 3> point;
  for (Expression& coordinate : point) coordinate = graph.call(*read_function_item(in), arguments)[0];
  return graph.compile(std::span(arguments).first(2), point);
}

Container read_container(Reader& in) {
  Block outer(in, Keyword::contained_by);
  Container container;
  container.round = in.accept(Keyword::sphere);
  if (!container.round && !in.accept(Keyword::box)) in.fail_expected("'box' or 'sphere'");
  Block inner(in, container.round ? Keyword::sphere : Keyword::box);
  const Vec3 first = in.read_vector();
  in.skip_comma();
  const Vec3 second = container.round ? Vec3(std::abs(in.read_float())) : in.read_vector();
  container.box =
      container.round ? Box3::around(first, second) : Box3{min(first, second), max(first, second)};
  inner.close();
  outer.close();
  return container;
}

struct IsosurfaceDraft : Isosurface {
  double overestimate = 0;  ///< The factor of `evaluate`, if that was given.
};

/// POV-Ray raises the gradient as it meets steeper places, which makes a picture depend on the order of its
/// rays. Here the steepest place is looked for beforehand.
void read_evaluate(Reader& in, IsosurfaceDraft& draft) {
  draft.max_gradient = read_finite(in);
  draft.overestimate = std::max(read_finite(in), 1.0);
  read_finite(in);
}

/// So that the inside is where the written function is above the threshold.
void negate(Reader& in, Isosurface& shape) {
  Graph graph(in.arena(), in.scene().settings.noise);
  const std::array<Expression, 3> point{graph.variable(), graph.variable(), graph.variable()};
  shape.function = graph.compile(point, std::array{-graph.call(*shape.function, point)[0]});
  shape.threshold = -shape.threshold;
}

const Items<IsosurfaceDraft> isosurface_items{
    {Keyword::contained_by, [](Reader& in, auto& shape) { shape.container = read_container(in); }},
    {Keyword::threshold, [](Reader& in, auto& shape) { shape.threshold = read_finite(in); }},
    {Keyword::accuracy,
     [](Reader& in, auto& shape) { shape.accuracy = read_positive(in, "accuracy", Isosurface().accuracy); }},
    {Keyword::max_gradient,
     [](Reader& in, auto& shape) {
       shape.max_gradient = read_positive(in, "max_gradient", Isosurface().max_gradient);
     }},
    {Keyword::evaluate, read_evaluate},
    {Keyword::polarity,
     [](Reader& in, auto& shape) { shape.is_negated = in.accept_float().value_or(1) > 0; }},
    {Keyword::open, [](Reader&, auto& shape) { shape.open = true; }},
    {Keyword::max_trace, [](Reader& in, auto& shape) { shape.max_trace = in.read_int(); }},
    {Keyword::all_intersections,
     [](Reader&, auto& shape) { shape.max_trace = std::numeric_limits<int>::max(); }},
};

void skip_precompute(Reader& in, Container&) {
  in.read_float();
  while (in.accept(TokenKind::Comma) || in.accept(Keyword::x) || in.accept(Keyword::y) ||
         in.accept(Keyword::z)) {
  }
}

/// All but the first tune POV-Ray's search, which triangles do not need.
const Items<Container> parametric_items{
    {Keyword::contained_by, [](Reader& in, Container& container) { container = read_container(in); }},
    {Keyword::accuracy, [](Reader& in, Container&) { in.read_float(); }},
    {Keyword::max_gradient, [](Reader& in, Container&) { in.read_float(); }},
    {Keyword::precompute, skip_precompute},
};

using Powers = decltype(Polynomial::Term::powers);

int read_order(Reader& in) {
  const int order = read_count(in, "the order", 2, limits::polynomial_order);
  in.skip_comma();
  return order;
}

Object with_terms(Reader& in, Block& block, std::vector<Polynomial::Term> terms) {
  return with_shape(in, block, read_modifiers(block), Polynomial::from(in.arena(), std::move(terms)));
}

/// The list of every coefficient, and the rest of the block.
Object read_coefficients(Reader& in, Block& block, int order) {
  const Location at = in.location();
  const auto fail_count = [&] {
    in.fail(at, fmt::format("a polynomial of order {} needs a list of {} coefficients", order,
                            (order + 1) * (order + 2) * (order + 3) / 6));
  };
  if (!in.accept(TokenKind::Less)) fail_count();
  std::vector<Polynomial::Term> terms;
  const auto byte = [](int power) { return static_cast<std::uint8_t>(power); };
  for (int i = order; i >= 0; --i) {
    for (int j = order - i; j >= 0; --j) {
      for (int k = order - i - j; k >= 0; --k) {
        if (in.peek().kind == TokenKind::Greater) fail_count();
        terms.push_back({{byte(i), byte(j), byte(k)}, read_finite(in)});
      }
    }
  }
  in.skip_comma();
  if (!in.accept(TokenKind::Greater)) fail_count();
  return with_terms(in, block, std::move(terms));
}

/// `xyz(I, J, K):`, if that is next.
std::optional<Powers> accept_powers(Reader& in, int order) {
  const Token token = in.peek();
  if (token.kind != TokenKind::Word || in.name(token.symbol) != "xyz") return std::nullopt;
  const Location at = in.location();
  in.advance();
  in.expect(TokenKind::LeftParen);
  Powers powers;
  for (std::uint8_t& power : powers) power = static_cast<std::uint8_t>(read_count(in, "a power", 0, order));
  if (powers[0] + powers[1] + powers[2] > order) {
    in.fail(at, fmt::format("these powers add up to more than the order, {}", order));
  }
  in.expect(TokenKind::RightParen);
  in.expect(TokenKind::Colon);
  return powers;
}

JuliaFractal::Point4 read_point4(Reader& in) {
  const Numbers numbers = in.read_numbers();
  JuliaFractal::Point4 point;
  for (int i = 0; i < 4; ++i) point[i] = numbers.terms[numbers.size == 1 ? 0 : i];
  return point;
}

void read_slice(Reader& in, JuliaFractal& fractal) {
  const Location at = in.location();
  const auto [x, y, z, w] = read_point4(in);
  if (w == 0) in.fail(at, "the fourth term of a slice's normal must not be zero");
  fractal.slice_slope = -Vec3(x, y, z) / w;
  fractal.slice_offset = read_finite(in) * std::hypot(std::hypot(x, y, z), w) / w;
}

using Map = JuliaFractal::Map;

void read_complex_power(Reader& in, JuliaFractal& fractal) {
  in.expect(TokenKind::LeftParen);
  fractal.map = Map::Power;
  fractal.exponent = {read_finite(in), read_finite(in)};
  in.expect(TokenKind::RightParen);
}

template <Map Choice>
void choose_map(Reader&, JuliaFractal& fractal) {
  fractal.map = Choice;
}

int read_iterations(Reader& in) {
  return read_count(in, "the number of iterations", 1, limits::fractal_iterations);
}

void read_julia_iterations(Reader& in, JuliaFractal& fractal) {
  const Location at = in.location();
  const int count =
      read_count(in, "the number of iterations", -limits::fractal_iterations, limits::fractal_iterations);
  if (count < 1) in.warn(at, "the number of iterations must be at least 1, which is used");
  fractal.iterations = std::max(count, 1);
}

void read_precision(Reader& in, JuliaFractal& fractal) {
  const Location at = in.last_location();
  const double precision = read_finite(in);
  if (precision > limits::fractal_precision) {
    in.warn(at, fmt::format("this precision is cut to {} (the limit fractal_precision)",
                            limits::fractal_precision));
  }
  fractal.precision = std::clamp<double>(precision, 1, limits::fractal_precision);
}

const Items<JuliaFractal> julia_items{
    {Keyword::quaternion, [](Reader&, auto& fractal) { fractal.hypercomplex = false; }},
    {Keyword::hypercomplex, [](Reader&, auto& fractal) { fractal.hypercomplex = true; }},
    {Keyword::max_iteration, read_julia_iterations},
    {Keyword::precision, read_precision},
    {Keyword::slice, read_slice},
    {Keyword::pwr, read_complex_power},
    {Keyword::sqr, choose_map<Map::Square>},
    {Keyword::cube, choose_map<Map::Cube>},
    {Keyword::exp, choose_map<Map::Exp>},
    {Keyword::reciprocal, choose_map<Map::Reciprocal>},
    {Keyword::sin, choose_map<Map::Sin>},
    {Keyword::asin, choose_map<Map::Asin>},
    {Keyword::sinh, choose_map<Map::Sinh>},
    {Keyword::asinh, choose_map<Map::Asinh>},
    {Keyword::cos, choose_map<Map::Cos>},
    {Keyword::acos, choose_map<Map::Acos>},
    {Keyword::cosh, choose_map<Map::Cosh>},
    {Keyword::acosh, choose_map<Map::Acosh>},
    {Keyword::tan, choose_map<Map::Tan>},
    {Keyword::atan, choose_map<Map::Atan>},
    {Keyword::tanh, choose_map<Map::Tanh>},
    {Keyword::atanh, choose_map<Map::Atanh>},
    {Keyword::ln, choose_map<Map::Log>},
};

const Items<Mandelbulb> mandelbulb_items{
    {Keyword::power,
     [](Reader& in, auto& bulb) { bulb.power = read_within(in, "the power", 2, limits::mandelbulb_power); }},
    {Keyword::iterations, [](Reader& in, auto& bulb) { bulb.iterations = read_iterations(in); }},
};

const Items<double> tanglecube_items{
    {Keyword::threshold, [](Reader& in, double& threshold) { threshold = read_finite(in); }},
};

}  // namespace

Object read_isosurface(Reader& in) {
  Block block(in, Keyword::isosurface);
  IsosurfaceDraft draft;
  draft.function = read_function_item(in);
  Object object = read_modifiers(block, isosurface_items.into(draft));
  if (draft.is_negated) negate(in, draft);
  draft.source = std::bit_cast<std::uint64_t>(block.location());
  draft.prepare();
  if (draft.overestimate > 0) {
    draft.max_gradient = std::max(draft.max_gradient, draft.overestimate * draft.measure_gradient());
  }
  return with_shape<Isosurface>(in, block, std::move(object), draft);
}

void warn_of_holes(Reader& in) {
  for (const auto& [shape, gives_up, gradient] : find_isosurface_holes(*in.scene().view)) {
    in.warn(
        std::bit_cast<Location>(shape->source),
        gives_up
            ? fmt::format("this isosurface has holes where rays give up after {} samples (the limit "
                          "isosurface_samples); lower its max_gradient, or raise its accuracy value",
                          limits::isosurface_samples)
            : fmt::format(
                  "this isosurface has holes: its max_gradient is {:.4g}, but a gradient of {:.4g} was found",
                  shape->max_gradient, gradient));
  }
}

Object read_parametric(Reader& in) {
  Block block(in, Keyword::parametric);
  ParametricFormula formula;
  formula.function = read_coordinates(in);
  formula.low = in.read_uv();
  in.skip_comma();
  formula.high = in.read_uv();
  Container container;
  Object object = read_modifiers(block, parametric_items.into(container));
  const auto [cells, is_too_coarse] =
      cut_into_cells(formula, container, [&] { in.evaluator().count_step(); });
  if (is_too_coarse) {
    in.warn(
        block.location(),
        fmt::format(
            "this parametric surface loses detail: it needs more than {} cells (the limit parametric_cells)",
            limits::parametric_cells));
  }
  const Parametric shape = Parametric::from(in.arena(), formula, container, cells);
  if (shape.mesh.empty() || shape.bounds().empty()) {
    in.warn(block.location(), "this parametric surface has no area inside its container");
    return nothing();
  }
  return with_shape(in, block, std::move(object), shape);
}

Object read_poly(Reader& in) {
  Block block(in, Keyword::poly);
  return read_coefficients(in, block, read_order(in));
}

Object read_cubic(Reader& in) {
  Block block(in, Keyword::cubic);
  return read_coefficients(in, block, 3);
}

Object read_quartic(Reader& in) {
  Block block(in, Keyword::quartic);
  return read_coefficients(in, block, 4);
}

Object read_polynomial(Reader& in) {
  Block block(in, Keyword::polynomial);
  const int order = read_order(in);
  std::map<Powers, double> latest;
  while (const std::optional<Powers> powers = accept_powers(in, order)) {
    latest[*powers] = read_finite(in);
    in.skip_comma();
  }
  std::vector<Polynomial::Term> terms;
  for (const auto& [powers, coefficient] : latest) terms.push_back({powers, coefficient});
  return with_terms(in, block, std::move(terms));
}

Object read_tanglecube(Reader& in) {
  Block block(in, Keyword::tanglecube);
  double threshold = 11.8;
  Object object = read_modifiers(block, tanglecube_items.into(threshold));
  if (threshold >= Polynomial::tanglecube_limit) {
    in.warn(block.location(),
            fmt::format("a tanglecube is empty from threshold {} on", Polynomial::tanglecube_limit));
    return nothing();
  }
  return with_shape(in, block, std::move(object), Polynomial::tanglecube(in.arena(), threshold));
}

Object read_superellipsoid(Reader& in) {
  Block block(in, Keyword::superellipsoid);
  const Location at = in.location();
  const Vec2 exponents = in.read_uv();
  if (!(exponents.x >= 0 && exponents.y >= 0))
    in.fail(at, "a superellipsoid's exponents must not be negative");
  // Zero stands for the limit, a sharp edge; at the other end the shape has long since shrunk to its axes.
  const Vec2 powers = 2.0 / clamp(exponents, 1e-9, 500.0);
  return with_shape(in, block, read_modifiers(block), Superellipsoid{powers.x, powers.y});
}

Object read_julia_fractal(Reader& in) {
  Block block(in, Keyword::julia_fractal);
  JuliaFractal fractal{read_point4(in)};
  Object object = read_modifiers(block, julia_items.into(fractal));
  if (!fractal.hypercomplex && fractal.map > Map::Cube) {
    in.fail(block.location(), "quaternions have only 'sqr' and 'cube'; other functions need 'hypercomplex'");
  }
  return with_shape(in, block, std::move(object), fractal);
}

Object read_mandelbulb(Reader& in) {
  Block block(in, Keyword::mandelbulb);
  Mandelbulb bulb;
  Object object = read_modifiers(block, mandelbulb_items.into(bulb));
  return with_shape(in, block, std::move(object), bulb);
}

}  // namespace sdl
