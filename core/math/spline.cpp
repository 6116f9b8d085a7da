#include "core/math/spline.h"
#include "core/math/search.h"

namespace sdl {
namespace {

using Knot = Spline::Knot;

/// Of the chord from a knot to the next.
SDL_KERNEL double slope(const Knot* from, int term) {
  return (from[1].value[term] - from[0].value[term]) / (from[1].at - from[0].at);
}

SDL_KERNEL double linear(const Knot* from, int term, double at) {
  return from->value[term] + slope(from, term) * (at - from->at);
}

/// The parabola through three knots.
SDL_KERNEL double quadratic(const Knot* first, int term, double at) {
  const double bend = (slope(first + 1, term) - slope(first, term)) / (first[2].at - first[0].at);
  return linear(first, term, at) + bend * (at - first[0].at) * (at - first[1].at);
}

/// The slope at each knot is the mean of the chords on its two sides.
SDL_KERNEL double cubic(const Knot* from, int term, double at) {
  const double width = from[1].at - from[0].at;
  const double s = (at - from->at) / width;
  const double chord = slope(from, term);
  const double turn_in = (slope(from - 1, term) - chord) / 2;
  const double turn_out = (slope(from + 1, term) - chord) / 2;
  return linear(from, term, at) + width * s * (1 - s) * ((1 - s) * turn_in - s * turn_out);
}

SDL_KERNEL double natural(const Knot* from, int term, double at) {
  const double width = from[1].at - from[0].at;
  const double s = (at - from->at) / width;
  const double sag = (2 - s) * from[0].curvature[term] + (1 + s) * from[1].curvature[term];
  return linear(from, term, at) - square(width) * s * (1 - s) * sag / 6;
}

/// Solves the tridiagonal system that makes the second derivative continuous, and zero at both ends.
void find_curvature(std::vector<Knot>& knots) {
  for (Knot& knot : knots) knot.curvature = {};
  const int last = static_cast<int>(knots.size()) - 1;
  std::vector<double> share_of_next(knots.size());
  for (int i = 1; i < last; ++i) {
    const double before = knots[i].at - knots[i - 1].at;
    const double after = knots[i + 1].at - knots[i].at;
    const double pivot = 2 * (before + after) - before * share_of_next[i - 1];
    share_of_next[i] = after / pivot;
    for (int term = 0; term < std::ssize(knots[i].value); ++term) {
      const double turn = slope(&knots[i], term) - slope(&knots[i - 1], term);
      knots[i].curvature[term] = (6 * turn - before * knots[i - 1].curvature[term]) / pivot;
    }
  }
  for (int i = last - 1; i > 0; --i) {
    for (int term = 0; term < std::ssize(knots[i].value); ++term) {
      knots[i].curvature[term] -= share_of_next[i] * knots[i + 1].curvature[term];
    }
  }
}

}  // namespace

std::vector<Knot> Spline::arranged(std::vector<Knot> knots) {
  std::stable_sort(knots.begin(), knots.end(), [](const Knot& a, const Knot& b) { return a.at < b.at; });
  const auto same_place = [](const Knot& a, const Knot& b) { return a.at == b.at; };
  knots.erase(knots.begin(), std::unique(knots.rbegin(), knots.rend(), same_place).base());
  find_curvature(knots);
  return knots;
}

Spline::Value Spline::value_at(double at) const {
  Value value{};
  if (kind == Kind::Cubic && knots.size() == 2) {
    for (int term = 0; term < size; ++term) value[term] = (knots[0].value[term] + knots[1].value[term]) / 2;
    return value;
  }
  const std::span<const Knot> reached =
      kind == Kind::Cubic && knots.size() > 2 ? knots.subspan(1, knots.size() - 2) : knots;
  if (!(at > reached.front().at)) return reached.front().value;
  if (at >= reached.back().at) return reached.back().value;

  const Knot* const from =
      reached.data() + count_leading(reached, [at](const Knot& knot) { return knot.at <= at; }) - 1;
  for (int term = 0; term < size; ++term) {
    if (kind == Kind::Cubic) {
      value[term] = cubic(from, term, at);
    } else if (kind == Kind::Natural) {
      value[term] = natural(from, term, at);
    } else if (kind == Kind::Quadratic && knots.size() > 2) {
      value[term] = quadratic(from == knots.data() ? from : from - 1, term, at);
    } else {
      value[term] = linear(from, term, at);
    }
  }
  return value;
}

}  // namespace sdl
