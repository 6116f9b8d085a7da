#include "interpreter/blocks/spline.h"

#include <fmt/format.h>

#include "core/arena.h"
#include "core/limits.h"
#include "interpreter/blocks/block.h"

namespace sdl {
namespace {

void read_knot(Reader& in, Spline& spline, std::vector<Spline::Knot>& knots) {
  const Location at = in.location();
  if (knots.size() >= limits::spline_points) {
    in.fail(at, fmt::format("a spline may have at most {} points", limits::spline_points));
  }
  const double parameter = in.read_float();
  in.skip_comma();
  Numbers point = in.read_numbers();
  spline.size = std::max<int>(spline.size, point.size);
  if (point.size == 1) std::fill_n(point.terms.begin(), spline.size, point.terms[0]);
  knots.push_back({parameter, point.terms});
}

}  // namespace

std::optional<Spline::Kind> accept_spline_kind(Reader& in) {
  if (in.accept(Keyword::linear_spline)) return Spline::Kind::Linear;
  if (in.accept(Keyword::quadratic_spline)) return Spline::Kind::Quadratic;
  if (in.accept(Keyword::cubic_spline)) return Spline::Kind::Cubic;
  if (in.accept(Keyword::natural_spline)) return Spline::Kind::Natural;
  return std::nullopt;
}

Spline read_spline(Reader& in) {
  Block block(in, Keyword::spline);
  Spline spline;
  if (const auto declared = in.at_numbers() ? nullptr : in.accept_declared<Spline>()) spline = *declared;
  std::vector<Spline::Knot> knots(spline.knots.begin(), spline.knots.end());
  for (;;) {
    if (const std::optional<Spline::Kind> kind = accept_spline_kind(in)) {
      spline.kind = *kind;
    } else if (in.at_numbers()) {
      read_knot(in, spline, knots);
    } else if (!in.accept(TokenKind::Comma)) {
      break;
    }
  }
  block.close();
  if (knots.empty()) in.fail(block.location(), "a spline needs at least one point");
  if (knots.size() > spline.knots.size()) spline.knots = in.arena().adopt(Spline::arranged(std::move(knots)));
  return spline;
}

}  // namespace sdl
