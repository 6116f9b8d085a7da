#include "geometry/shapes/parametric_cells.h"

#include <deque>
#include <optional>
#include <unordered_set>

#include "core/limits.h"
#include "core/math/random.h"
#include "function/enclosure.h"

namespace sdl {
namespace {

// How far a cell may sag.
constexpr double sag_per_size = 1e-4;  ///< Of the whole surface.
/// Of the cell's own length, so that a thin wire is round too: it gets 32 sides.
constexpr double sag_per_length = 0.035;
/// Of the radius to which it is bent the other way, so that a long wire keeps its place.
constexpr double sag_per_thickness = 0.1;
constexpr double negligible_sag_per_size = 1e-6;

/// Once there are this many cells, they may stay twice as long as those rules ask.
constexpr std::size_t plenty_of_cells = 1 << 18;
/// From this many on, only the first two rules count.
constexpr std::size_t most_cells_for_thickness = 1 << 19;
/// A cell that sags by more than this share of its width would fold over a neighbour's extra vertex.
constexpr double sliver_sag_per_width = 0.1;
/// Creases, jumps and poles never become flat. After the rest is done, they get this many more cells.
constexpr std::size_t cells_for_flaws = 1 << 14;
/// Before that, a pole is only narrowed down by this many halvings.
constexpr int halvings_at_poles = 18;
/// What has no bounds is sampled, in cells that have been halved at least, and at most, this often.
constexpr int least_sampled_halvings = 7;
constexpr int most_sampled_halvings = 10;

/// The most urgent reason to halve a cell.
struct Need {
  /// The cell is good enough, but holds a flaw that could be placed better.
  static constexpr double slight = 1;
  /// The most that may be left unmet without a warning.
  static constexpr double tolerable = 2;

  double excess = 0;  ///< How many times too long the cell is.
  std::uint8_t way = 0;
  bool is_outside = false;
  std::array<bool, 2> is_sliver{};  ///< Along each direction.
};

/// Bounds on the three coordinates over a cell.
struct CellBounds {
  std::array<Enclosure, 3> axes;

  template <class Part>
  Vec3 each(Part part) const {
    return {part(axes[0]), part(axes[1]), part(axes[2])};
  }
  Box3 box() const {
    return {each([](auto& axis) { return axis.value.low; }),
            each([](auto& axis) { return axis.value.high; })};
  }
  Vec3 chord(int way) const {
    return each([&](auto& axis) { return axis.slope[way].middle(); });
  }
  /// The greatest length of the chord, or of any other vector whose ranges `part` picks.
  template <class Part>
  double longest(Part part) const {
    return length(each([&](auto& axis) { return part(axis).magnitude(); }));
  }
  template <class Part>
  double most_along(const Vec3& direction, Part part) const {
    return (part(axes[0]) * direction.x + part(axes[1]) * direction.y + part(axes[2]) * direction.z)
        .magnitude();
  }
};

/// Of the part inside the container. Only tolerances follow it, so samples serve.
double size_of_surface(const ParametricFormula& formula, const Container& container) {
  Random random;
  Box3 extent;
  int inside = 0;
  for (int i = 0; i < 256; ++i) {
    const Vec3 point = formula.point_at(random.uniform_pair());
    if (!container.box.contains(point)) continue;
    extent.add(point);
    ++inside;
  }
  return length(inside >= 8 && extent.min != extent.max ? extent.size() : container.box.size());
}

/// Works out what one cell needs.
class CellJudge {
 public:
  CellJudge(const ParametricFormula& formula, const Container& container, double size,
            const ParametricCell& cell)
      : formula_(formula),
        container_(container),
        size_(size),
        cell_(cell),
        from_(Vec2(cell.corner) / double{ParametricCell::whole}),
        to_(Vec2(cell.corner + cell.size()) / double{ParametricCell::whole}) {
    const Vec2 low = formula.parameters_at(from_);
    const Vec2 high = formula.parameters_at(to_);
    const Enclosure parameters[] = {Enclosure::ramp(0, low.x, high.x), Enclosure::ramp(1, low.y, high.y)};
    enclose(*formula.function, parameters, bounds_.axes.data());
    box_ = bounds_.box();
    for (const Enclosure& axis : bounds_.axes) {
      rough_ = max(rough_, axis.rough);
      torn_ |= axis.torn;
      unbounded_ |= axis.unbounded;
    }
  }

  Need judge() {
    if (unbounded_ != 0) judge_samples();
    if (overlap(box_, container_.box.padded(negligible_sag_per_size * size_)).empty()) {
      // Samples are not proof enough to drop a cell that is still large.
      return need_.excess == infinity ? need_ : Need{.is_outside = true};
    }
    if (unbounded_ == 0 && length(box_.size()) < negligible_sag_per_size * size_) return {};
    judge_bends();
    if (rough_ != Vec2(0)) {
      judge_flaw();
    } else {
      judge_reach();
    }
    return need_;
  }

  bool may_jump() const { return torn_; }

 private:
  void ask(int way, double excess) {
    if (excess > need_.excess && cell_.halvings[way] < ParametricCell::most_halvings) {
      need_.excess = excess;
      need_.way = static_cast<std::uint8_t>(way);
    }
  }

  /// Sag goes with the square of a cell's length.
  double excess_of(double sag, double chord) const {
    const double curled =
        std::min(sag / (sag_per_length * chord + 1e-300), std::sqrt(sag / (negligible_sag_per_size * size_)));
    return std::max(std::sqrt(sag / (sag_per_size * size_)), curled);
  }

  /// A shift within the surface shows only in its uv coordinates, so it counts for less.
  static double weighed(double across, double in_all) { return std::max(across, in_all / 16); }

  void judge_bends() {
    const Vec3 chords[] = {bounds_.chord(0), bounds_.chord(1)};
    Vec2 sags(0);
    for (int way = 0; way < 2; ++way) {
      const auto bend = [&](const Enclosure& axis) { return axis.bend[way]; };
      const double most = bounds_.longest(bend);
      if (!(most < infinity)) {
        if (rough_ == Vec2(0)) rough_ = Vec2(1);  // A number has overflowed.
        continue;
      }
      const Frame frame = Frame::around(unit_or(chords[way], {0, 0, 1}));
      const double across =
          std::hypot(bounds_.most_along(frame.tangent, bend), bounds_.most_along(frame.bitangent, bend));
      sags[way] = (length_squared(chords[way]) > 0 ? weighed(std::min(across, most), most) : most) / 8;
      ask(way, excess_of(sags[way], length(chords[way])));
    }
    for (int way = 0; way < 2; ++way) {
      const double width = length(chords[1 - way]);
      need_.is_sliver[way] =
          sags[way] > std::max(sliver_sag_per_width * width, negligible_sag_per_size * size_);
      const double curl = sags[1 - way] / width;
      if (!(curl > 0 && curl < 2 * sag_per_length)) continue;
      const double radius = width / (8 * curl);
      const double allowed = std::max(sag_per_thickness * radius, negligible_sag_per_size * size_);
      ask(way, std::min(std::sqrt(sags[way] / allowed), Need::tolerable));
    }
    // Twist shrinks whichever way is halved, so it has a say only once the bends are settled.
    const auto twist = [](const Enclosure& axis) { return axis.twist; };
    const double most = bounds_.longest(twist);
    if (need_.excess > Need::tolerable || !(most < infinity)) return;
    const double across = bounds_.most_along(unit_or(cross(chords[0], chords[1]), Vec3(0)), twist);
    const int longer = length(chords[0]) > length(chords[1]) ? 0 : 1;
    ask(longer, std::max(excess_of(across / 4, length(chords[1 - longer])),
                         excess_of(weighed(across, most) / 4, infinity)));
  }

  void judge_flaw() {
    const double extent = length(box_.size());
    const int halvings = (rough_.x > 0 ? cell_.halvings[0] : 0) + (rough_.y > 0 ? cell_.halvings[1] : 0);
    // The first to ask wins a tie.
    const int longer = cell_.halvings[0] <= cell_.halvings[1] ? 0 : 1;
    for (const int way : {longer, 1 - longer}) {
      if (rough_[way] < 0.5) continue;
      // A jump may lie anywhere along the cell, and a crease lifts it by a quarter of the change in slope.
      const double stray = bounds_.longest([&](const Enclosure& axis) {
        return torn_ ? axis.slope[way] : Range(axis.slope[way].width() / 4);
      });
      const double sags = std::min(extent, stray) / (sag_per_size * size_);
      if (sags < negligible_sag_per_size / sag_per_size) continue;
      ask(way, Need::slight);
      if (stray < infinity && extent < infinity) {
        ask(way, sags / 4);
      } else if (halvings < halvings_at_poles) {
        ask(way, infinity);
      }
    }
  }

  /// However flat it is, a cell that meets the container must have its corners in the surroundings.
  void judge_reach() {
    const Box3 allowed = surroundings(container_);
    if (allowed.contains(box_.min) && allowed.contains(box_.max)) return;
    const auto reach = [&](int way) {
      return bounds_.longest([&](const Enclosure& axis) { return axis.slope[way]; });
    };
    if (unbounded_ == 0) ask(reach(0) > reach(1) ? 0 : 1, 2 * Need::tolerable);
  }

  void judge_samples() {
    Vec3 points[3][3];
    Box3 seen;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        points[i][j] = formula_.point_at(mix(from_, to_, Vec2(i, j) / 2.0));
        if (is_finite(points[i][j])) seen.add(points[i][j]);
      }
    }
    if (!seen.empty()) box_.add(seen.padded(length(seen.size())));

    const auto judge_line = [&](int way, const Vec3& a, const Vec3& middle, const Vec3& b) {
      const Vec3 gap = 0.5 * (a + b) - middle;
      const double sag = weighed(length(cross(gap, unit_or(b - a, Vec3(0)))), length(gap));
      // A pattern may have creases and jumps, which no halving makes less curled.
      const double excess = excess_of(sag, infinity);
      if (excess > 1) ask(way, cell_.halvings[way] < most_sampled_halvings ? excess : Need::slight);
    };
    for (int i = 0; i < 3; ++i) {
      judge_line(0, points[0][i], points[1][i], points[2][i]);
      judge_line(1, points[i][0], points[i][1], points[i][2]);
    }
    const int longer = length(points[2][1] - points[0][1]) > length(points[1][2] - points[1][0]) ? 0 : 1;
    if (need_.excess <= 1) judge_line(longer, points[0][0], points[1][1], points[2][2]);
    for (int way = 0; way < 2; ++way) {
      if ((unbounded_ >> way & 1) != 0 && cell_.halvings[way] < least_sampled_halvings) ask(way, infinity);
    }
  }

  const ParametricFormula& formula_;
  const Container& container_;
  double size_;
  ParametricCell cell_;
  Vec2 from_;
  Vec2 to_;
  CellBounds bounds_;
  Box3 box_;
  Vec2 rough_{0};
  bool torn_ = false;
  unsigned unbounded_ = 0;
  Need need_;
};

class CellCutter {
 public:
  CellCutter(const ParametricFormula& formula, const Container& container, const std::function<void()>& poll)
      : formula_(formula), container_(container), poll_(poll), size_(size_of_surface(formula, container)) {}

  ParametricCells cut() {
    add({});
    ParametricCells result;
    result.is_too_coarse = !meet_needs(std::greater(), Need::tolerable, limits::parametric_cells);
    meet_needs(std::greater_equal(), Need::tolerable, most_cells_for_thickness);
    meet_needs(std::greater(), Need::slight, plenty_of_cells);
    meet_needs(std::greater_equal(), Need::slight, count_ + cells_for_flaws);
    result.is_too_coarse |=
        !halve([&](const Judged& judged) { return way_to_align(judged); }, limits::parametric_cells);
    for (const Judged& judged : cells_) result.cells.push_back(judged.cell);
    return result;
  }

 private:
  struct Judged {
    ParametricCell cell;
    Need need;
  };

  void add(ParametricCell cell) {
    CellJudge judge(formula_, container_, size_, cell);
    const Need need = judge.judge();
    cell.may_jump = judge.may_jump();
    if (!need.is_outside) cells_.push_back({cell, need});
  }

  template <class Compare>
  bool meet_needs(Compare exceeds, double level, std::size_t most) {
    return halve(
        [&](const Judged& judged) {
          return exceeds(judged.need.excess, level) ? std::optional<int>(judged.need.way) : std::nullopt;
        },
        most);
  }

  /// Slivers that lie side by side, as around a wire, are all cut at the same places.
  std::optional<int> way_to_align(const Judged& judged) const {
    for (int way = 0; way < 2; ++way) {
      const std::uint32_t half = judged.cell.size()[way] / 2;
      if (judged.need.is_sliver[way] && half > 0 && cuts_[way].contains(judged.cell.corner[way] + half))
        return way;
    }
    return std::nullopt;
  }

  /// Goes on for as long as `choose` gives any cell a direction; false if `most` cells were too few. Large
  /// cells go first, so that endless detail in one place cannot starve the rest.
  template <class Choose>
  bool halve(Choose choose, std::size_t most) {
    most = std::min<std::size_t>(most, limits::parametric_cells);
    std::deque<Judged> settled;
    bool finished = true;
    for (; !cells_.empty(); cells_.pop_front()) {
      const std::optional<int> way = choose(cells_.front());
      if (!way || count_ >= most) {
        finished &= !way;
        settled.push_back(cells_.front());
        continue;
      }
      poll_();
      ++count_;
      ParametricCell cell = cells_.front().cell;
      ++cell.halvings[*way];
      add(cell);
      cuts_[*way].insert(cell.corner[*way] += cell.size()[*way]);
      add(cell);
    }
    cells_ = std::move(settled);
    return finished;
  }

  const ParametricFormula& formula_;
  const Container& container_;
  const std::function<void()>& poll_;
  double size_;
  std::deque<Judged> cells_;
  std::array<std::unordered_set<std::uint32_t>, 2> cuts_;
  std::size_t count_ = 1;  ///< With those that were dropped.
};

}  // namespace

ParametricCells cut_into_cells(const ParametricFormula& formula, const Container& container,
                               const std::function<void()>& poll) {
  return CellCutter(formula, container, poll).cut();
}

}  // namespace sdl
