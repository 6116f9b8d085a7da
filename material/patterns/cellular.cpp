#include "material/patterns/cellular.h"

#include "core/math/exponential.h"
#include "core/math/power.h"

namespace sdl {
namespace {

// A metric gives a distance raised to its exponent, which keeps the order of distances.
struct Euclidean {
  SDL_KERNEL double power(const Vec3& away) const { return dot(away, away); }
  SDL_KERNEL double root(double powered) const { return std::sqrt(powered); }
};

struct Manhattan {
  SDL_KERNEL double power(const Vec3& away) const { return dot(abs(away), Vec3(1)); }
  SDL_KERNEL double root(double powered) const { return powered; }
};

/// In lanes, the exponent must be positive.
template <bool InLanes>
struct Minkowski {
  double exponent;

  SDL_KERNEL static double to_the(double base, double power) {
    return InLanes ? lane_pow(base, power) : raised(base, power);
  }

  SDL_KERNEL double power(const Vec3& away) const {
    return to_the(std::abs(away.x), exponent) + to_the(std::abs(away.y), exponent) +
           to_the(std::abs(away.z), exponent);
  }

  SDL_KERNEL double root(double powered) const { return to_the(powered, 1 / exponent); }
};

template <bool InLanes = false, class Use>
SDL_KERNEL auto with_metric(double exponent, Use use) {
  return exponent == 2   ? use(Euclidean{})
         : exponent == 1 ? use(Manhattan{})
                         : use(Minkowski<InLanes>{exponent});
}

SDL_KERNEL Vec3 home_of(const Vec3& point) { return floor(point - cell_nudge); }

/// The place in the first period that a place repeats.
SDL_KERNEL Vec3 in_first_period(const Vec3& place, const Vec3& periods) {
  if (periods == Vec3(0)) return place;
  return place - periods * floor(place / glm::max(periods, 1.0));
}

/// The cells from two before a home to two after, along each axis.
class CellsAround {
 public:
  SDL_KERNEL CellsAround(const Vec3& home, const Vec3& periods) {
    const glm::vec<3, std::uint32_t> cell{lattice_index(home.x), lattice_index(home.y),
                                          lattice_index(home.z)};
    for (int step = -2; step <= 2; ++step) indices_[step + 2] = cell + static_cast<std::uint32_t>(step);
    for (int step = -2; periods != Vec3(0) && step <= 2; ++step) {
      const Vec3 repeated = in_first_period(home + static_cast<double>(step), periods);
      indices_[step + 2] = {lattice_index(repeated.x), lattice_index(repeated.y), lattice_index(repeated.z)};
    }
  }

  /// From the home's corner.
  SDL_KERNEL Vec3 site(int i, int j, int k) const {
    const double* const draws =
        &lattice_uniforms[lattice_hash(indices_[i + 2].x, indices_[j + 2].y, indices_[k + 2].z)];
    return Vec3(i, j, k) + Vec3(draws[0], draws[1], draws[2]);
  }

 private:
  glm::vec<3, std::uint32_t> indices_[5];
};

/// Offers `search` the sites of the 27 cells around a point, each as the way from the point to it. Then come
/// the nine cells beyond each face of that block, if they could be within the search's reach.
template <class Metric, class Search>
SDL_KERNEL [[gnu::flatten]] void search_sites(const Vec3& point, const Vec3& periods, const Metric& metric,
                                              Search& search) {
  const Vec3 home = home_of(point);
  const Vec3 to_home = home - point;
  const CellsAround around(home, periods);
  const auto offer = [&](int i, int j, int k) {
    const Vec3 to_site = to_home + around.site(i, j, k);
    search.offer(to_site, metric.power(to_site));
  };
  for (int i = -1; i <= 1; ++i) {
#pragma GCC unroll 3
    for (int j = -1; j <= 1; ++j) {
#pragma GCC unroll 3
      for (int k = -1; k <= 1; ++k) offer(i, j, k);
    }
  }
  if (search.reach() <= 1) return;
  for (int axis = 0; axis < 3; ++axis) {
    for (const int side : {-2, 2}) {
      const double gap = side + component(to_home, axis) + (side < 0 ? 1 : 0);
      if (metric.power({gap, 0, 0}) >= search.reach()) continue;
      for (int n = 0; n < 9; ++n) {
        const int steps[5] = {n / 3 - 1, n % 3 - 1, side, n / 3 - 1, n % 3 - 1};
        offer(steps[2 - axis], steps[3 - axis], steps[4 - axis]);
      }
    }
  }
}

template <int Count>
struct SmallestDistances {
  double sorted[3] = {infinity, infinity, infinity};

  SDL_KERNEL double reach() const { return sorted[Count - 1]; }

  SDL_KERNEL void offer(const Vec3&, double distance) {
#pragma GCC unroll 3
    for (int i = 0; i < Count; ++i) {
      const double larger = std::max(sorted[i], distance);
      sorted[i] = std::min(sorted[i], distance);
      distance = larger;
    }
  }
};

struct NearestSite {
  double distance = infinity;
  Vec3 way{0};

  SDL_KERNEL double reach() const { return distance; }

  SDL_KERNEL void offer(const Vec3& to_site, double site_distance) {
    if (site_distance < distance) *this = {site_distance, to_site};
  }
};

SDL_KERNEL Vec3 nearest_site(const Vec3& point, double exponent, const Vec3& periods = Vec3(0)) {
  return with_metric(exponent, [&](const auto& metric) {
    NearestSite nearest;
    search_sites(point, periods, metric, nearest);
    return in_first_period(point + nearest.way, periods);
  });
}

/// `Count` is how many of the nearest sites the crackle's form needs.
template <int Count, class Metric>
SDL_KERNEL double weigh(const Crackle& crackle, const Metric& metric,
                        const SmallestDistances<Count>& nearest) {
  const double lift = metric.power({crackle.offset, 0, 0});
  double sum = 0;
#pragma GCC unroll 3
  for (int i = 0; i < Count; ++i) sum += component(crackle.form, i) * metric.root(nearest.sorted[i] + lift);
  return saturate(sum);
}

template <int Count>
SDL_KERNEL [[gnu::noinline]] double weigh_distances(const Crackle& crackle, const Vec3& point) {
  return with_metric(crackle.metric, [&](const auto& metric) {
    SmallestDistances<Count> nearest;
    search_sites(point, crackle.periods, metric, nearest);
    return weigh(crackle, metric, nearest);
  });
}

/// For points that share their home, and so the sites around it.
template <int Count, class Metric>
[[gnu::flatten]] void weigh_distances(const Crackle crackle, const Metric metric, const Packet<Vec3>& points,
                                      int count, Packet<double>& results) {
  const Vec3 home = home_of(points[0]);
  Packet<Vec3> to_home;
  Packet<Vec3> sorted;
  compute(to_home, count, [&](int lane) { return home - points[lane]; });
  fill(sorted, count, Vec3(infinity));
  const auto nearest_to = [&](int lane) {
    return SmallestDistances<Count>{sorted.x[lane], sorted.y[lane], sorted.z[lane]};
  };
  const CellsAround around(home, crackle.periods);
  // A costly metric takes one site at a time, which keeps the code small.
  constexpr int at_once = std::is_empty_v<Metric> ? 9 : 1;
  for (int first = 0; first < 27; first += at_once) {
    Vec3 sites[at_once];
#pragma GCC unroll 9
    for (int n = 0; n < at_once; ++n)
      sites[n] = around.site(first / 9 - 1, (first % 9 + n) / 3 - 1, (first + n) % 3 - 1);
    compute(sorted, count, [&](int lane) {
      SmallestDistances<Count> nearest = nearest_to(lane);
#pragma GCC unroll 9
      for (const Vec3& site : sites) nearest.offer({}, metric.power(to_home[lane] + site));
      return Vec3(nearest.sorted[0], nearest.sorted[1], nearest.sorted[2]);
    });
  }
  compute(results, count, [&](int lane) { return weigh(crackle, metric, nearest_to(lane)); });
  for (const int lane : LaneList::where(count, [&](int lane) { return nearest_to(lane).reach() > 1; }))
    results.set(lane, weigh_distances<Count>(crackle, points[lane]));
}

}  // namespace

SDL_KERNEL [[gnu::noinline]] double Crackle::value(const Vec3& p, const PatternContext& context) const {
  if (solid) return context.settings.noise(nearest_site(p, metric, periods));
  return form.z == 0 ? weigh_distances<2>(*this, p) : weigh_distances<3>(*this, p);
}

[[gnu::flatten]] void Crackle::values(const Packet<Vec3>& points, int count, const PatternSettings& settings,
                                      Packet<double>& results) const {
  Packet<Vec3> homes;
  compute(homes, count, [&](int lane) { return home_of(points[lane]); });
  const auto share_home = [&](int lane, int first) {
    return length_squared(homes[lane] - homes[first]) == 0;
  };
  for_each_group(count, share_home, [&](const LaneList& lanes) {
    if (solid || lanes.size() < fewest_lanes || !(metric > 0 && metric <= 32)) {
      for (const int lane : lanes) results.set(lane, value(points[lane], {settings, {}}));
      return;
    }
    Packet<Vec3> neighbours;
    Packet<double> found;
    lanes.gather(points, neighbours);
    const auto weigh_by = [&](const auto& measure) {
      form.z == 0 ? weigh_distances<2>(*this, measure, neighbours, lanes.size(), found)
                  : weigh_distances<3>(*this, measure, neighbours, lanes.size(), found);
    };
    with_metric<true>(metric, weigh_by);
    lanes.scatter(found, results);
  });
}

SDL_KERNEL Vec3 Facets::bend(const Vec3& normal, const Vec3& p, double) const {
  if (coords == 0) return nearest_site(normal / size, metric);
  const Vec3 lean = vector_noise(nearest_site(p / size, metric));
  return normal + coords * (lean - dot(lean, normal) * normal);
}

}  // namespace sdl
