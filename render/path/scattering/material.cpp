#include "render/path/scattering/material.h"

#include "render/shading/optics.h"
#include "render/shading/spectrum.h"

namespace sdl::path {
namespace {

using Kind = Lobe::Kind;

SDL_CONSTANT float least_roughness = 1e-3F;

/// The lobe with the width and the energy of a highlight `amount`·cos^`exponent` about the half-way vector.
SDL_KERNEL Lobe highlight_lobe(const Vec3& normal, const Rgb& amount, float exponent) {
  const float albedo = 4 * (2 - std::exp2(-exponent / 2)) / (exponent + 2);
  return {Kind::Glossy, normal, amount * albedo, std::max(least_roughness, std::sqrt(2 / (exponent + 2)))};
}

/// The index of refraction before a boundary over that after it, for a path's colour.
SDL_KERNEL double ratio_in_band(const Boundary& boundary, int band) {
  return boundary.ratio_at(boundary.disperses() ? spectral_band(band, spectral_bands).position : 0);
}

}  // namespace

SDL_KERNEL Hit wall_in_place_of(const Hit& hit, const SceneView& scene, const HitSink& query,
                                const Volumes& volumes, RayKinds kinds) {
  if (!hit || hit.solid->opaque) return hit;
  const Volume* const volume = hit.solid->appearance->volume;
  if (volume->interior->media.empty() || !volumes.holds(volume)) return hit;
  const Ray& ray = query.world_ray();
  const double gap = clearance(*hit.solid, ray.at(hit.t), hit.t);
  HitSink sink(ray, {std::max(query.range().from, hit.t - gap), hit.t + gap}, Query::AnyOpaque);
  scene.solids.intersect(sink, kinds);
  return sink.blocked() ? sink.hit() : hit;
}

SDL_KERNEL PhysicalMaterial::PhysicalMaterial(const RenderSetup& setup, const Ray& ray, const Hit& hit,
                                              const Volumes& volumes, double number)
    : surface(ray, hit), scene_(setup.scene), volumes_(volumes), layers_(setup, surface, volumes, true) {
  surface.for_each_stack([&](std::span<const Layer> stack, const PointPacket<1>& at,
                             const TextureSpace* space, const Packet<float, 1>& weights) {
    if (layers_.lit.count == 0 && (number -= weights[0]) < 1e-6)
      layers_.add_stack(stack, at, space, packet_of(1.0F));
  });
  setup.limits.note_if(surface.blends_too_many, LimitLog::Limit::BlendedTextures);
}

SDL_KERNEL Rgb PhysicalMaterial::emission() const {
  Rgb sum(0);
  for (const LitLayer<1>& layer : layers()) sum += layer.body_color(0) * layer.finish->emission;
  return sum;
}

SDL_KERNEL [[gnu::flatten]] Bsdf PhysicalMaterial::bsdf(int band) const {
  const Vec3& arriving = surface.directions[0];
  Bsdf bsdf(-arriving, surface.face_normals[0]);
  for (const LitLayer<1>& layer : layers()) {
    layer.finish->principled != nullptr ? add_principled(layer, band, bsdf)
                                        : add_body_and_highlights(layer, bsdf);
  }
  for (const Branch<1>& branch : layers_.reflections.all()) {
    // Half of `fuzz` spreads a reflection about as far as a random step of that length does.
    const float roughness = branch.fuzz / 2;
    bsdf.add(roughness > least_roughness
                 ? Lobe{Kind::Glossy, (*branch.normals)[0], branch.factors[0], roughness}
                 : Lobe{Kind::Mirror, mirrored(arriving, (*branch.normals)[0]), branch.factors[0]});
  }
  for (const Branch<1>& branch : layers_.transmissions.all()) add_transmission(branch, band, bsdf);
  bsdf.conserve_energy();
  return bsdf;
}

SDL_KERNEL void PhysicalMaterial::add_body_and_highlights(const LitLayer<1>& layer, Bsdf& bsdf) const {
  const Finish& finish = *layer.finish;
  const Vec3 normal = (*layer.normals)[0];
  const double cosine = dot(normal, surface.directions[0]);
  const Rgb film = layer.iridescence(scene_, 0, cosine, cosine);
  const Rgb body = layer.body_color(0) * film;
  bsdf.add({Kind::Diffuse, normal, body * finish.diffuse_albedo});
  const float from_behind = surface.look.double_illuminate ? finish.diffuse_albedo : finish.diffuse_back;
  if (from_behind > 0) bsdf.add({Kind::Translucent, -normal, body * from_behind});

  if (finish.phong <= 0 && finish.specular <= 0) return;
  const Rgb tint = layer.showing[0] * film * metallic_tint(layer.pigments[0], finish.metallic, cosine) *
                   layer.highlight_share(0, cosine);
  // Phong's angle is twice the half-way vector's.
  if (finish.phong > 0) bsdf.add(highlight_lobe(normal, tint * finish.phong, 4 * finish.phong_size + 2));
  if (finish.specular > 0) bsdf.add(highlight_lobe(normal, tint * finish.specular, 1 / finish.roughness));
}

SDL_KERNEL [[gnu::noinline]] void PhysicalMaterial::add_principled(const LitLayer<1>& layer, int band,
                                                                   Bsdf& bsdf) const {
  const PrincipledPoint point = layer.principled[0];
  const Vec3 normal = (*layer.normals)[0];
  const Rgb share = layer.share(0);
  const bool is_smooth = point.alpha() <= least_roughness;
  bsdf.add({Kind::Diffuse, normal, share * point.diffuse});
  if (surface.look.double_illuminate) bsdf.add({Kind::Translucent, -normal, share * point.diffuse});
  bsdf.add({Kind::Mirror, mirrored(surface.directions[0], normal),
            share * (point.coat + (is_smooth ? point.gloss : Rgb(0)))});
  if (!is_smooth) {
    const Rgb gloss = glm::max(point.gloss, 1e-20F);
    bsdf.add({Kind::Facets, normal, share * point.gloss, point.alpha(), false, point.head_on / gloss,
              point.grazing / gloss});
  }
  if (point.glass > 0) add_glass(layer, band, bsdf);
}

SDL_KERNEL void PhysicalMaterial::add_glass(const LitLayer<1>& layer, int band, Bsdf& bsdf) const {
  const PrincipledPoint point = layer.principled[0];
  const Vec3 normal = (*layer.normals)[0];
  const Vec3 arriving = surface.directions[0];
  const Rgb share = layer.share(0) * point.glass;
  const Rgb tint = glm::min(point.base, 1.0F);
  const Boundary beyond = boundary();
  if (!beyond.bends()) return bsdf.add({Kind::Clear, arriving, share * tint});

  const double ratio = ratio_in_band(beyond, band);
  if (point.alpha() > least_roughness && std::abs(ratio - 1) > least_roughness) {
    return bsdf.add({Kind::Glass, normal, share, point.alpha(), beyond.disperses(), tint, Rgb(0),
                     static_cast<float>(1 / ratio)});
  }
  const auto reflected = static_cast<float>(fresnel_reflectance(point.view_cosine, 1 / ratio));
  bsdf.add({Kind::Mirror, mirrored(arriving, normal), share * reflected});
  if (const Refraction bent = refraction(arriving, normal, ratio); bent.passes)
    bsdf.add({Kind::Refraction, bent.direction, share * tint * (1 - reflected), 0, beyond.disperses()});
}

SDL_KERNEL Boundary PhysicalMaterial::boundary() const {
  Volumes beyond = volumes_;
  beyond.toggle(surface.look.volume);
  return {volumes_, beyond};
}

SDL_KERNEL [[gnu::noinline]] void PhysicalMaterial::add_transmission(const Branch<1>& branch, int band,
                                                                     Bsdf& bsdf) const {
  const Vec3& arriving = surface.directions[0];
  // What is reflected cannot pass as well, with or without `conserve_energy`.
  const Rgb share = glm::min(branch.factors[0], 1.0F - bsdf.albedo());
  const Boundary beyond = boundary();
  if (!beyond.bends()) return bsdf.add({Kind::Clear, arriving, share});

  const bool disperses = beyond.disperses();
  const double ratio = ratio_in_band(beyond, band);
  if (const std::optional<Vec3> bent = refracted(arriving, (*branch.normals)[0], ratio)) {
    bsdf.add({Kind::Refraction, *bent, share, 0, disperses});
  } else {
    bsdf.add({Kind::Mirror, mirrored(arriving, (*branch.normals)[0]), 1.0F - bsdf.albedo(), 0, disperses});
  }
}

}  // namespace sdl::path
