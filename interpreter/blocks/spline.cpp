#include "interpreter/blocks/spline.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "interpreter/blocks/block.h"

namespace sdl {
namespace {

void read_knot(Reader& in, WrittenSpline& spline) {
  const Location at = in.location();
  if (spline.knot_count() >= limits::spline_points) {
    in.fail(at, fmt::format("a spline may have at most {} points", limits::spline_points));
  }
  const double parameter = in.read_float();
  in.skip_comma();
  Numbers point = in.read_numbers();
  spline.size = std::max<int>(spline.size, point.size);
  if (point.size == 1) std::fill_n(point.terms.begin(), spline.size, point.terms[0]);
  spline.add({parameter, point.terms});
}

}  // namespace

void WrittenSpline::add(const Spline::Knot& knot) {
  if (!written_) written_ = std::make_shared<Knots>();
  if (written_->size() > count_) {
    written_ =
        std::make_shared<Knots>(written_->begin(), written_->begin() + static_cast<std::ptrdiff_t>(count_));
  }
  rises_ = rises_ && (count_ == 0 || written_->back().at < knot.at);
  written_->push_back(knot);
  ++count_;
  arranged_.reset();
}

Spline WrittenSpline::as(Spline::Kind wanted) const {
  const std::span<const Spline::Knot> knots(written_->data(), count_);
  if (rises_ && wanted != Spline::Kind::Natural) return {wanted, size, knots};
  if (!arranged_) arranged_ = std::make_shared<Knots>(Spline::arranged({knots.begin(), knots.end()}));
  return {wanted, size, *arranged_};
}

std::optional<Spline::Kind> accept_spline_kind(Reader& in) {
  if (in.accept(Keyword::linear_spline)) return Spline::Kind::Linear;
  if (in.accept(Keyword::quadratic_spline)) return Spline::Kind::Quadratic;
  if (in.accept(Keyword::cubic_spline)) return Spline::Kind::Cubic;
  if (in.accept(Keyword::natural_spline)) return Spline::Kind::Natural;
  return std::nullopt;
}

WrittenSpline read_spline(Reader& in) {
  Block block(in, Keyword::spline);
  WrittenSpline spline;
  if (const auto declared = in.at_numbers() ? nullptr : in.accept_declared<WrittenSpline>())
    spline = *declared;
  for (;;) {
    if (const std::optional<Spline::Kind> kind = accept_spline_kind(in)) {
      spline.kind = *kind;
    } else if (in.at_numbers()) {
      read_knot(in, spline);
    } else if (!in.accept(TokenKind::Comma)) {
      break;
    }
  }
  block.close();
  if (spline.knot_count() == 0) in.fail(block.location(), "a spline needs at least one point");
  return spline;
}

}  // namespace sdl
