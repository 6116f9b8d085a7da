#include "material/patterns/cellular.h"

#include "core/power.h"

namespace sdl {
namespace {

// A metric gives a distance raised to its exponent, which keeps the order of distances.
struct Euclidean {
  double power(const Vec3& away) const { return dot(away, away); }
  double root(double powered) const { return std::sqrt(powered); }
};

struct Manhattan {
  double power(const Vec3& away) const { return dot(abs(away), Vec3(1)); }
  double root(double powered) const { return powered; }
};

struct Minkowski {
  double exponent;

  double power(const Vec3& away) const {
    return raised(std::abs(away.x), exponent) + raised(std::abs(away.y), exponent) +
           raised(std::abs(away.z), exponent);
  }

  double root(double powered) const { return raised(powered, 1 / exponent); }
};

template <class Use>
auto with_metric(double exponent, Use use) {
  return exponent == 2 ? use(Euclidean{}) : exponent == 1 ? use(Manhattan{}) : use(Minkowski{exponent});
}

/// Offers `search` the sites of the 27 cells around a point, each as the way from the point to it. Then come
/// the nine cells beyond each face of that block, if they could be within the search's reach.
template <class Metric, class Search>
void search_sites(const Vec3& point, const Metric& metric, Search& search) {
  const Vec3 home = floor(point - cell_nudge);
  const Vec3 to_home = home - point;
  const glm::vec<3, std::uint32_t> cell{lattice_index(home.x), lattice_index(home.y), lattice_index(home.z)};
  const auto offer = [&](int i, int j, int k) {
    const double* const draws = &lattice_uniforms[lattice_hash(cell.x + i, cell.y + j, cell.z + k)];
    const Vec3 to_site = to_home + Vec3(i, j, k) + Vec3(draws[0], draws[1], draws[2]);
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

  double reach() const { return sorted[Count - 1]; }

  void offer(const Vec3&, double distance) {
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

  double reach() const { return distance; }

  void offer(const Vec3& to_site, double site_distance) {
    if (site_distance < distance) *this = {site_distance, to_site};
  }
};

Vec3 nearest_site(const Vec3& point, double exponent) {
  return with_metric(exponent, [&](const auto& metric) {
    NearestSite nearest;
    search_sites(point, metric, nearest);
    return point + nearest.way;
  });
}

/// `Count` is how many of the nearest sites the crackle's form needs.
template <int Count>
double weigh_distances(const Crackle& crackle, const Vec3& point) {
  return with_metric(crackle.metric, [&](const auto& metric) {
    SmallestDistances<Count> nearest;
    search_sites(point, metric, nearest);
    const double lift = metric.power({crackle.offset, 0, 0});
    double sum = 0;
    for (int i = 0; i < Count; ++i) sum += component(crackle.form, i) * metric.root(nearest.sorted[i] + lift);
    return saturate(sum);
  });
}

}  // namespace

double Crackle::value(const Vec3& p, const PatternContext& context) const {
  if (solid) return context.settings.noise(nearest_site(p, metric));
  return form.z == 0 ? weigh_distances<2>(*this, p) : weigh_distances<3>(*this, p);
}

Vec3 Facets::bend(const Vec3& normal, const Vec3& p, double) const {
  if (coords == 0) return nearest_site(normal / size, metric);
  const Vec3 lean = vector_noise(nearest_site(p / size, metric));
  return normal + coords * (lean - dot(lean, normal) * normal);
}

}  // namespace sdl
