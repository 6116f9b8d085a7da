// Bumps and roughness send some directions to the wrong side of the true surface. Those are folded back
// across it, rather than lost.
#include "render/path/scattering/bsdf.h"

#include "render/path/sampler.h"
#include "render/shading/optics.h"
#include "render/shading/sampling.h"

namespace sdl::path {
namespace {

using Kind = Lobe::Kind;

/// A facet that the viewer sees, around +z (Dupuy and Benyoub, "Sampling visible GGX normals with spherical
/// caps").
Vec3 visible_facet(const Vec3& to_viewer, double alpha, const Vec2& numbers) {
  const Vec3 stretch(alpha, alpha, 1);
  const Vec3 view = normalize(to_viewer * stretch);
  return unit_or((around_pole(1 - numbers.x * (1 + view.z), numbers.y) + view) * stretch, {0, 0, 1});
}

/// Of the directions that visible facets mirror the viewer into.
double glossy_density(const Vec3& normal, double alpha, const Vec3& to_viewer, const Vec3& direction) {
  const Vec3 half = to_viewer + direction;
  const double height = dot(half, normal);
  if (height <= 0) return 0;
  const double a2 = square(alpha);
  const double facets = a2 / (pi * square(1 + (a2 - 1) * square(height) / length_squared(half)));
  const double view = dot(to_viewer, normal);
  return facets / (2 * (view + std::sqrt(a2 + (1 - a2) * square(view))));
}

}  // namespace

void Bsdf::add(Lobe lobe) {
  lobe.albedo = glm::max(lobe.albedo, 0.0F);
  if (!(strength(lobe) > 0)) return;
  if (lobe.kind == Kind::Glossy && dot(lobe.axis, to_viewer_) <= 0) lobe.axis = face_normal_;
  Lobe* const same = std::find_if(lobes_, lobes_ + count_, [&](const Lobe& other) {
    return other.kind == lobe.kind && other.axis == lobe.axis && other.roughness == lobe.roughness;
  });
  if (same == lobes_ + capacity) return;
  total_strength_ += strength(lobe);
  if (same == lobes_ + count_) {
    lobes_[count_++] = lobe;
  } else {
    same->albedo += lobe.albedo;
  }
}

void Bsdf::conserve_energy() {
  const float most = max_component(albedo());
  if (most <= 1) return;
  for (Lobe& lobe : std::span(lobes_, count_)) lobe.albedo /= most;
  total_strength_ /= most;
}

Rgb Bsdf::albedo() const {
  Rgb sum(0);
  for (const Lobe& lobe : lobes()) sum += lobe.albedo;
  return sum;
}

Rgb Bsdf::clear_share() const {
  for (const Lobe& lobe : lobes()) {
    if (lobe.kind == Kind::Clear) return lobe.albedo;
  }
  return Rgb(0);
}

bool Bsdf::has_rough_lobe() const {
  return std::any_of(lobes_, lobes_ + count_, [](const Lobe& lobe) { return lobe.is_rough(); });
}

Vec3 Bsdf::facing() const {
  const auto is_translucent = [](const Lobe& lobe) { return lobe.kind == Kind::Translucent; };
  return std::any_of(lobes_, lobes_ + count_, is_translucent) ? Vec3(0) : face_normal_;
}

bool Bsdf::is_on_own_side(const Lobe& lobe, const Vec3& direction) const {
  return (dot(direction, face_normal_) < 0) == (lobe.kind == Kind::Translucent || lobe.crosses_surface());
}

double Bsdf::unfolded_density(const Lobe& lobe, const Vec3& direction) const {
  if (lobe.kind == Kind::Glossy) return glossy_density(lobe.axis, lobe.roughness, to_viewer_, direction);
  return std::max(0.0, dot(lobe.axis, direction)) * (1 / pi);
}

Response Bsdf::respond(const Vec3& direction) const {
  const Vec3 folded = mirrored(direction, face_normal_);
  Response response;
  double glossy = 0;
  for (const Lobe& lobe : lobes()) {
    if (!lobe.is_rough() || !is_on_own_side(lobe, direction)) continue;
    const double density = unfolded_density(lobe, direction) + unfolded_density(lobe, folded);
    response.value += lobe.albedo * static_cast<float>(density);
    response.density += chance_of(lobe) * density;
    if (lobe.kind == Kind::Glossy) glossy += chance_of(lobe) * density;
  }
  if (glossy > 0) response.glossy_share = static_cast<float>(glossy / response.density);
  return response;
}

const Lobe& Bsdf::choose(double number) const {
  double left = number * total_strength_;
  for (const Lobe& lobe : lobes()) {
    if ((left -= strength(lobe)) < 0) return lobe;
  }
  return lobes().back();
}

Vec3 Bsdf::sample(const Lobe& lobe, const Vec2& numbers) const {
  Vec3 direction = lobe.axis;
  if (lobe.is_rough()) {
    const Frame frame = Frame::around(lobe.axis);
    direction =
        lobe.is_diffuse()
            ? normalize(frame.to_world(square_to_cosine_hemisphere(numbers)))
            : mirrored(-to_viewer_,
                       frame.to_world(visible_facet(frame.to_local(to_viewer_), lobe.roughness, numbers)));
  }
  return is_on_own_side(lobe, direction) ? direction : mirrored(direction, face_normal_);
}

}  // namespace sdl::path
