#include "render/camera/camera_rays.h"

#include "core/math/sampling.h"
#include "function/function.h"
#include "material/texture.h"
#include "scene/mesh_camera.h"

namespace sdl {
namespace {

using Projection = Camera::Projection;

SDL_KERNEL Frame unit_axes(const Camera& camera) {
  return {unit_or(camera.right, Vec3(0)), unit_or(camera.up, Vec3(0)), normalize(camera.direction)};
}

/// Leans away from the view's axis by `angle`, toward a point of the picture.
SDL_KERNEL Vec3 lean(const Vec2& toward, double angle) {
  const double reach = length(toward);
  return {reach > 0 ? toward * (std::sin(angle) / reach) : toward, std::cos(angle)};
}

/// The dome lens of Nelson Max's "Computer graphics distortion for IMAX and OMNIMAX projection".
SDL_KERNEL std::optional<Vec3> omnimax_direction(const Vec2& screen, double aspect) {
  constexpr double frame_aspect = 1.283458;
  Vec2 p = 2.0 * screen;
  if (aspect > 1) {
    p = {p.x * std::max(1.0, aspect / frame_aspect), (p.y - 1) / std::min(aspect, frame_aspect) + 1};
  } else {
    p.y /= aspect;
  }
  const double r = length(p);
  const Vec3 direction = lean(p, r * (1.411269 + r * r * (-0.09439 + r * r * 0.25674)));
  if (r > 1 || direction.y < -direction.z) return std::nullopt;
  return direction;
}

SDL_KERNEL Vec3 vector_from(const CameraFunctions& functions, const Vec2& screen) {
  Vec3 terms;
  for (int axis = 0; axis < 3; ++axis) terms[axis] = evaluate(*functions.terms[axis], {screen, 0});
  return terms;
}

SDL_KERNEL std::optional<Ray> user_defined_ray(const Camera& camera, const Vec2& screen) {
  Ray ray{camera.location, camera.direction};
  if (const CameraFunctions* const own = camera.locations)
    ray.origin = own->world_from_camera.point(vector_from(*own, screen));
  if (const CameraFunctions* const own = camera.directions)
    ray.direction = own->world_from_camera.direction(vector_from(*own, screen));
  if (ray.direction == Vec3(0) || !is_finite(ray.origin + ray.direction)) return std::nullopt;
  return ray;
}

/// The direction is not yet a unit vector.
SDL_KERNEL [[gnu::noinline]] std::optional<Ray> project_curved(const Camera& camera, const Vec2& screen) {
  const Frame axes = unit_axes(camera);
  const Vec2 size{length(camera.right), length(camera.up)};
  const Vec2 turn = screen * radians(camera.angle_degrees);
  const Vec3 around_up = axes.to_world({std::sin(turn.x), 0, std::cos(turn.x)});
  const Vec3 around_right = axes.to_world({0, std::sin(turn.y), std::cos(turn.y)});
  const auto from_centre = [&](const Vec3& local) { return Ray{camera.location, axes.to_world(local)}; };
  switch (camera.projection) {
    case Projection::Fisheye: {
      const Vec2 p = 2.0 * screen * size;
      if (length(p) > 1) return std::nullopt;
      return from_centre(lean(p, length(p) * radians(camera.angle_degrees) / 2));
    }
    case Projection::Omnimax: {
      const std::optional<Vec3> direction = omnimax_direction(screen, size.x / size.y);
      if (!direction) return std::nullopt;
      return from_centre(*direction);
    }
    case Projection::UltraWideAngle: {
      const double rise = turn.y * size.y / size.x;
      return from_centre({std::sin(turn.x), std::sin(rise), std::cos(turn.x) * std::cos(rise)});
    }
    case Projection::Spherical: {
      const Vec2 degrees = screen * Vec2(camera.angle_degrees, -camera.vertical_angle_degrees);
      // As in POV-Ray these are turns, so a right-handed camera is upside down, and not mirrored.
      const Vec3 raised =
          Transform::rotation_about(normalize(camera.right), degrees.y).direction(camera.direction);
      return Ray{camera.location,
                 Transform::rotation_about(normalize(camera.up), degrees.x).direction(raised)};
    }
    case Projection::Panoramic:
      return Ray{camera.location, std::sin(pi * screen.x) * camera.right +
                                      std::tan(pi * screen.y) * camera.up +
                                      std::cos(pi * screen.x) * camera.direction};
    case Projection::CylinderVertical: return Ray{camera.location, around_up + screen.y * camera.up};
    case Projection::CylinderHorizontal: return Ray{camera.location, around_right + screen.x * camera.right};
    case Projection::CylinderVerticalSliding: return Ray{camera.location + screen.y * camera.up, around_up};
    case Projection::CylinderHorizontalSliding:
      return Ray{camera.location + screen.x * camera.right, around_right};
    case Projection::UserDefined: return user_defined_ray(camera, screen);
    default: return std::nullopt;
  }
}

SDL_KERNEL std::optional<Ray> project(const Camera& camera, const Vec2& screen) {
  const Vec3 across = screen.x * camera.right + screen.y * camera.up;
  if (camera.projection == Projection::Perspective) return Ray{camera.location, camera.direction + across};
  if (camera.projection == Projection::Orthographic) return Ray{camera.location + across, camera.direction};
  return project_curved(camera, screen);
}

/// Only the z of a mesh camera's location and direction count, and they lie along each face's normal.
SDL_KERNEL std::optional<Ray> from_mesh(const Camera& camera, const Vec2& picture_size,
                                        const CameraSample& sample) {
  std::optional<Ray> ray =
      camera.mesh->ray(picture_size, sample.pixel, sample.mesh_ray, camera.location.z, camera.smooth_mesh);
  if (ray && camera.direction.z < -1e-10) ray->direction = -ray->direction;
  return ray;
}

SDL_KERNEL Rgb bokeh_at(const Lens& lens, const Vec2& sample) { return lens.bokeh->at({sample, 0}, {}).rgb; }

SDL_KERNEL Vec2 on_round_lens(double aperture, const Vec2& sample) {
  return square_to_disc(sample) * (aperture / 4);
}

/// Moves the origin across the lens, and keeps the ray on its point of the sharp plane.
SDL_KERNEL Ray through_lens(const Ray& ray, const Frame& axes, const Vec2& offset, double focal_distance) {
  const Vec3 shift = axes.to_world({offset, 0});
  return {ray.origin + shift,
          unit_or(ray.direction * (focal_distance / dot(ray.direction, axes.normal)) - shift, ray.direction),
          ray.time};
}

SDL_KERNEL void defocus(const Camera& camera, const Vec2& sample, CameraRay& result) {
  const Lens& lens = camera.lens;
  Vec2 offset = on_round_lens(lens.aperture, sample);
  if (lens.bokeh != nullptr) {
    offset = (sample - 0.5) * (lens.aperture / 2);
    result.tint = bokeh_at(lens, sample);
  }
  const bool flat =
      camera.projection == Projection::Perspective || camera.projection == Projection::Orthographic;
  result.ray = through_lens(result.ray, flat ? unit_axes(camera) : Frame::around(result.ray.direction),
                            offset, lens.focal_distance);
}

}  // namespace

SDL_KERNEL std::optional<CameraRay> camera_ray(const Camera& camera, const Vec2& picture_size,
                                               const CameraSample& sample) {
  const Vec2 screen = screen_point(picture_size, sample.pixel);
  const std::optional<Ray> projected = camera.projection == Projection::Mesh
                                           ? from_mesh(camera, picture_size, sample)
                                           : project(camera, screen);
  if (!projected) return std::nullopt;
  CameraRay result{{projected->origin, unit_or(projected->direction, {0, 0, 1}),
                    glm::mix(camera.shutter.from, camera.shutter.to, sample.time)}};
  if (camera.lens.blurs()) defocus(camera, sample.lens, result);
  if (camera.normal != nullptr) {
    Vec3& direction = result.ray.direction;
    direction = perturb(*camera.normal, {screen, 0}, {.normal = direction, .ray_direction = direction});
  }
  return result;
}

[[gnu::flatten]] void usual_camera_rays(const Camera& camera, const Vec2& picture_size,
                                        const Packet<Vec2>& pixels, const Packet<Vec2>& lens_samples,
                                        int count, Packet<Vec3>& origins, Packet<Vec3>& directions) {
  fill(origins, count, camera.location);
  compute(directions, count, [&, size = picture_size](int lane) {
    return pinhole_ray(camera, screen_point(size, pixels[lane])).direction;
  });
  if (!camera.lens.blurs()) return;
  for_each_lane(count, [&, axes = unit_axes(camera), aperture = camera.lens.aperture,
                        focus = camera.lens.focal_distance](int lane) {
    const Ray ray = through_lens({origins[lane], directions[lane]}, axes,
                                 on_round_lens(aperture, lens_samples[lane]), focus);
    origins.set(lane, ray.origin);
    directions.set(lane, ray.direction);
  });
}

Rgb mean_lens_tint(const Camera& camera) {
  if (!camera.lens.blurs() || camera.lens.bokeh == nullptr) return Rgb(1);
  constexpr int samples = 4096;
  Rgb sum(0);
  for (int i = 0; i < samples; ++i) sum += bokeh_at(camera.lens, spread_point(i, Vec2(0.5)));
  return glm::max(sum / static_cast<float>(samples), 1e-6F);
}

}  // namespace sdl
