#pragma once

#include "core/math/spline.h"
#include "interpreter/reader.h"

namespace sdl {

/// A spline as a scene writes it. One that extends another shares its knots, so a point costs the same
/// however many came before.
class WrittenSpline {
 public:
  Spline::Kind kind = Spline::Kind::Linear;
  int size = 2;  ///< Terms in use.

  std::size_t knot_count() const { return count_; }
  void add(const Spline::Knot& knot);
  /// Its knots last until this spline, or one that extends it, gets another.
  Spline as(Spline::Kind wanted) const;

 private:
  using Knots = std::vector<Spline::Knot>;

  std::shared_ptr<Knots> written_;  ///< Those past `count_` belong to longer splines.
  std::size_t count_ = 0;
  bool rises_ = true;
  mutable std::shared_ptr<Knots> arranged_;
};

/// The braces after the word `spline`.
WrittenSpline read_spline(Reader& in);

/// Passes a word such as `cubic_spline`, if one is next.
std::optional<Spline::Kind> accept_spline_kind(Reader& in);

}  // namespace sdl
