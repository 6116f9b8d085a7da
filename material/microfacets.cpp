#include "material/microfacets.h"

namespace sdl {
namespace {

Vec2f integrate_facets(double roughness, double view_cosine) {
  constexpr int samples = 233;
  const Microfacets facets = Microfacets::opaque(square(roughness), view_cosine);
  const Vec3 to_viewer(std::sqrt(1 - square(view_cosine)), 0, view_cosine);
  Vec2 sum(0);
  for (int i = 0; i < samples; ++i) {
    const Vec3 facet = facets.sample(to_viewer, {(i + 0.5) / samples, fraction(i * std::numbers::phi)});
    const double incidence = dot(to_viewer, facet);
    const double value = facets.reflected(facet.z, 2 * incidence * facet.z - view_cosine);
    if (value > 0) sum += Vec2(1, grazing_weight(incidence)) * (value / facets.mirror_density(facet.z));
  }
  return sum / double{samples};
}

}  // namespace

const FacetAlbedos& FacetAlbedos::table() {
  static const FacetAlbedos albedos = [] {
    const auto place = [](int index) { return std::max(0.01, index / (side - 1.0)); };
    FacetAlbedos made{};
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column)
        made.cells[row][column] = integrate_facets(place(row), square(place(column)));
    }
    return made;
  }();
  return albedos;
}

}  // namespace sdl
