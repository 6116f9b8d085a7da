#include "geometry/bvh/node_sweep.h"
#include "geometry/bvh/traverse.h"
#include "geometry/shapes/blob_ball.h"
#include "geometry/shapes/quartic_march.h"

namespace sdl {
namespace {

/// Lists the balls that any of some rays meet. Each ray then goes from one entry or exit to the next, until
/// the quartic between them may change sign.
class BlobSearch {
 public:
  BlobSearch(const Blob& blob, const RaySpans<>& rays) : blob_(blob), rays_(rays), count_(rays.count) {
    for_each_lane(count_, [&, box = blob.extent](int lane) {
      const Interval inside = box.clip(rays[lane], {rays.starts[lane], rays.ends[lane]});
      shifts_.set(lane, inside.from < inside.to ? double{inside.from} : 0);
      origins_.set(lane, rays[lane].at(shifts_[lane]));
      ends_.set(lane, inside.from < inside.to ? inside.to - inside.from : 0);
      places_.set(lane, infinity);
      ceilings_.set(lane, 0);
      signs_.set(lane, 0);
    });
  }

  /// False if they are so many that the rays are better off alone.
  bool list_balls() {
    const Box3 directions = box_around(rays_.directions, count_);
    const BoxSweep sweep{box_around(origins_, count_), directions.min, directions.max,
                         extent_of(ends_, count_).to};
    if (!fits_single_precision(sweep)) return false;
    const NodeSweep test(sweep, blob_.tree.bounds);
    int tries_left = 2 * most_balls;
    const auto children_met = [&](const BvhNode& node) {
      alignas(32) float entries[BvhNode::width];
      return test.children_met(node, entries);
    };
    return !any_leaf_where(blob_.tree, children_met, [&](std::uint32_t first, std::uint32_t count) {
      return !std::ranges::all_of(blob_.components.subspan(first, count), [&](const Blob::Component& part) {
        return --tries_left >= 0 &&
               (part.length == 0
                    ? add<BlobPiece::Sphere>(part)
                    : add<BlobPiece::Foot>(part) && add<BlobPiece::Tube>(part) && add<BlobPiece::Head>(part));
      });
    });
  }

  [[gnu::flatten]] void find_crossings(Packet<double>& found) {
    int going = count_lanes(count_, [&, threshold = blob_.threshold](int lane) {
      const double first = places_[lane];
      found.set(lane, infinity);
      places_.set(lane, ceilings_[lane] < threshold ? infinity : first);
      return places_[lane] < infinity;
    });
    while (going >= fewest_lanes) {
      while (advance() > 0) {
      }
      QuarticMarch march;
      Packet<double> roots;
      for_each_lane(count_, [&](int lane) {
        march.start(lane, field(lane), {0, nexts_[lane] - places_[lane]});
      });
      march.find_roots(count_, roots);
      going = count_lanes(count_, [&](int lane) {
        const double place = places_[lane], next = nexts_[lane], known = found[lane], root = roots[lane];
        // Round-off may put a crossing between two stretches.
        const double t = shifts_[lane] + place + (terms_[0][lane] * signs_[lane] < 0 ? 0 : root);
        found.set(lane, place < infinity ? t : known);
        places_.set(lane, ((t == infinity) & (place < infinity) & (next < ends_[lane])) ? next : infinity);
        return places_[lane] < infinity;
      });
    }
    compute(found, count_, [&](int lane) {
      const double known = found[lane];
      return places_[lane] < infinity ? std::numeric_limits<double>::quiet_NaN() : known;
    });
  }

 private:
  static constexpr int most_balls = 32;

  /// One that a lane's ray misses starts at infinity.
  struct Balls {
    Packet<double> entries, exits, closest, peaks, speeds_squared;
    double strength;

    BallPassage operator[](int lane) const {
      return {{entries[lane], exits[lane]}, closest[lane], peaks[lane], speeds_squared[lane]};
    }
  };

  template <BlobPiece Piece>
  [[gnu::noinline, gnu::flatten]] bool add(const Blob::Component& component) {
    if (ball_count_ == most_balls) return false;
    Balls& balls = balls_[ball_count_];
    balls.strength = component.strength;
    const int met = count_lanes(count_, [&, &directions = rays_.directions, part = component,
                                         raising = std::max(component.strength, 0.0)](int lane) {
      const BallPassage ball =
          passage_through<Piece>(part.unit_from_blob.ray({origins_[lane], directions[lane]}), part.length);
      const double from = ball.span.from > 0 ? double{ball.span.from} : 0, end = ends_[lane],
                   first = places_[lane];
      const bool is_met = (from < ball.span.to) & (from < end);
      const double entry = is_met ? from : infinity, height = raising * square(ball.peak_from(0));
      balls.entries.set(lane, entry), balls.exits.set(lane, ball.span.to);
      balls.closest.set(lane, ball.closest), balls.peaks.set(lane, ball.peak);
      balls.speeds_squared.set(lane, ball.speed_squared);
      places_.set(lane, entry < first ? entry : first);
      ceilings_.set(lane, ceilings_[lane] + (is_met ? height : 0));
      return is_met;
    });
    if (met > 0) ++ball_count_;
    return true;
  }

  PowerSeries<4> field(int lane) const {
    return {terms_[0][lane], terms_[1][lane], terms_[2][lane], terms_[3][lane], terms_[4][lane]};
  }

  /// Moves each ray past the stretch ahead of it, unless that may hold a crossing. Returns how many have
  /// moved.
  [[gnu::noinline, gnu::flatten]] int advance() {
    fill(terms_[0], count_, -blob_.threshold);
    for (int i = 1; i < 5; ++i) fill(terms_[i], count_, 0);
    compute(nexts_, count_, [&](int lane) { return ends_[lane]; });
    for (const Balls& balls : std::span(balls_, ball_count_)) {
      for_each_lane(count_, [&, strength = balls.strength](int lane) {
        const BallPassage ball = balls[lane];
        const double place = places_[lane], next = nexts_[lane];
        const double change = place < ball.span.from ? double{ball.span.from} : double{ball.span.to};
        const bool is_within = (place >= ball.span.from) & (place < ball.span.to);
        PowerSeries<4> sum = field(lane);
        add_field(sum, ball.falloff_from(place), is_within ? strength : 0);
#pragma GCC unroll 5
        for (int i = 0; i < 5; ++i) terms_[i].set(lane, sum.terms[i]);
        nexts_.set(lane, ((change > place) & (change < next)) ? change : next);
      });
    }
    return count_lanes(count_, [&](int lane) {
      const double place = places_[lane], next = nexts_[lane], known_sign = signs_[lane];
      const auto curve = field(lane).up_to(next - place);
      const double sign = known_sign != 0 ? known_sign : std::copysign(1.0, curve.points[0]);
      double least = infinity;
#pragma GCC unroll 5
      for (int i = 0; i < 5; ++i) least = sign * curve.points[i] < least ? sign * curve.points[i] : least;
      const double onward = next < ends_[lane] ? next : infinity;
      const bool moves = (place < infinity) & (least > 0);
      signs_.set(lane, sign);
      places_.set(lane, moves ? onward : place);
      return moves & (onward < infinity);
    });
  }

  const Blob& blob_;
  const RaySpans<>& rays_;
  const int count_;
  Packet<Vec3> origins_;  ///< Where the rays enter the blob's box, `shifts_` along them.
  Packet<double> shifts_, ends_;
  Packet<double> ceilings_;  ///< The field stays below these.
  Packet<double> places_;    ///< Infinite for a ray that has ended.
  Packet<double> nexts_, terms_[5], signs_;
  int ball_count_ = 0;
  Balls balls_[most_balls];
};

}  // namespace

void Blob::find_first_crossings(const RaySpans<>& rays, FirstCrossings& crossings) const {
  BlobSearch search(*this, rays);
  search.list_balls() ? search.find_crossings(crossings.t)
                      : fill(crossings.t, rays.count, std::numeric_limits<double>::quiet_NaN());
}

}  // namespace sdl
