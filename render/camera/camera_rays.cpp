#include "render/camera/camera_rays.h"

#include "core/math/sampling.h"
#include "function/function.h"
#include "material/points.h"
#include "scene/mesh_camera.h"

namespace sdl {
namespace {

using Projection = Camera::Projection;

SDL_KERNEL Frame unit_axes(const Camera& camera) {
  return {unit_or(camera.right, Vec3(0)), unit_or(camera.up, Vec3(0)), normalize(camera.direction)};
}

/// A ray whose direction is not yet a unit vector.
struct Projected {
  Vec3 origin;
  Vec3 direction;
  bool is_inside;  ///< Of a round picture.

  /// By component, since GCC makes no SIMD code of a loop that copies a whole vector.
  SDL_KERNEL Projected(const Vec3& from, const Vec3& way, bool inside = true)
      : origin(from.x, from.y, from.z), direction(way.x, way.y, way.z), is_inside(inside) {}
};

/// Leans away from the view's axis by a share of a turn, toward a point of the picture.
SDL_KERNEL Vec3 lean(const Vec2& toward, double turn) {
  const double reach = length(toward);
  const Vec2 leaning = on_circle(turn);
  return {toward * (leaning.y / (reach > 0 ? reach : 1)), leaning.x};
}

SDL_KERNEL Vec3 turned_about(const Vec3& axis, double turn, const Vec3& vector) {
  const Vec2 by = on_circle(turn);
  return by.x * vector + by.y * cross(axis, vector) + (1 - by.x) * dot(axis, vector) * axis;
}

/// The dome lens of Nelson Max's "Computer graphics distortion for IMAX and OMNIMAX projection".
SDL_KERNEL auto omnimax(const Vec3& location, const Frame& axes, double aspect) {
  constexpr double frame_aspect = 1.283458;
  const Vec2 scale = aspect > 1
                         ? Vec2(std::max(1.0, aspect / frame_aspect), 1 / std::min(aspect, frame_aspect))
                         : Vec2(1, 1 / aspect);
  const Vec2 shift(0, aspect > 1 ? 1 - scale.y : 0);
  return [=](const Vec2& screen) {
    const Vec2 p = 2.0 * screen * scale + shift;
    const double r = length(p);
    const Vec3 direction = lean(p, r * (1.411269 + r * r * (-0.09439 + r * r * 0.25674)) / (2 * pi));
    return Projected{location, axes.to_world(direction), !((r > 1) | (direction.y < -direction.z))};
  };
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

/// Calls `use(project)` with the formula from a screen point to a `Projected`, for one that has any.
template <class Use>
SDL_KERNEL void with_curved_projection(const Camera& camera, Use use) {
  const Vec3 location = camera.location, right = camera.right, up = camera.up, ahead = camera.direction;
  const Frame axes = unit_axes(camera);
  const Vec2 size{length(right), length(up)};
  const double turns = camera.angle_degrees / 360;
  // `slide` is 1 where the origin moves along the cylinder's axis, and 0 where the rays fan out.
  const auto cylinder = [&](const Vec2& around, const Vec3& sideways, const Vec3& axis, double slide) {
    use([=](const Vec2& screen) {
      const Vec2 turned = on_circle(dot(screen, around) * turns);
      const Vec3 along = dot(screen, 1.0 - around) * axis;
      return Projected{location + slide * along,
                       turned.y * sideways + turned.x * axes.normal + (1 - slide) * along};
    });
  };
  switch (camera.projection) {
    case Projection::Fisheye:
      return use([=](const Vec2& screen) {
        const Vec2 p = 2.0 * screen * size;
        return Projected{location, axes.to_world(lean(p, length(p) * turns / 2)), !(length(p) > 1)};
      });
    case Projection::Omnimax: return use(omnimax(location, axes, size.x / size.y));
    case Projection::UltraWideAngle:
      return use([=](const Vec2& screen) {
        const Vec2 aside = on_circle(screen.x * turns);
        const Vec2 rise = on_circle(screen.y * turns * (size.y / size.x));
        return Projected{location, axes.to_world({aside.y, rise.y, aside.x * rise.x})};
      });
    case Projection::Spherical:
      // As in POV-Ray these are turns, so a right-handed camera is upside down, and not mirrored.
      return use([=, rise = -camera.vertical_angle_degrees / 360](const Vec2& screen) {
        return Projected{location, turned_about(axes.bitangent, screen.x * turns,
                                                turned_about(axes.tangent, screen.y * rise, ahead))};
      });
    case Projection::Panoramic:
      return use([=](const Vec2& screen) {
        const Vec2 aside = on_circle(screen.x / 2);
        const Vec2 rise = on_circle(screen.y / 2);
        return Projected{location,
                         aside.y * right + rise.y / (std::abs(rise.x) + 1e-16) * up + aside.x * ahead};
      });
    case Projection::CylinderVertical:
    case Projection::CylinderVerticalSliding:
      return cylinder({1, 0}, axes.tangent, up, camera.projection == Projection::CylinderVertical ? 0 : 1);
    default:
      return cylinder({0, 1}, axes.bitangent, right,
                      camera.projection == Projection::CylinderHorizontal ? 0 : 1);
  }
}

SDL_KERNEL bool is_flat(const Camera& camera) {
  return camera.projection == Projection::Perspective || camera.projection == Projection::Orthographic;
}

template <class Use>
SDL_KERNEL void with_projection(const Camera& camera, Use use) {
  if (!is_flat(camera)) return with_curved_projection(camera, use);
  const auto across = [right = camera.right, up = camera.up](const Vec2& screen) {
    return screen.x * right + screen.y * up;
  };
  const Vec3 location = camera.location, ahead = camera.direction;
  camera.projection == Projection::Perspective ? use([=](const Vec2& screen) {
    return Projected{location, ahead + across(screen)};
  })
                                               : use([=](const Vec2& screen) {
                                                   return Projected{location + across(screen), ahead};
                                                 });
}

SDL_KERNEL std::optional<Ray> project(const Camera& camera, const Vec2& screen) {
  if (camera.projection == Projection::UserDefined) return user_defined_ray(camera, screen);
  Projected projected{Vec3(0), Vec3(0)};
  with_projection(camera, [&](const auto& formula) { projected = formula(screen); });
  if (!projected.is_inside) return std::nullopt;
  return Ray{projected.origin, projected.direction};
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
  result.ray =
      through_lens(result.ray, is_flat(camera) ? unit_axes(camera) : Frame::around(result.ray.direction),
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

[[gnu::flatten]] void find_camera_rays(const Camera& camera, const Vec2& picture_size,
                                       const Packet<Vec2>& pixels, const Packet<Vec2>& lens_samples,
                                       int count, Packet<Vec3>& origins, Packet<Vec3>& directions,
                                       Packet<int>& inside) {
  Packet<Vec3> screen;
  compute(screen, count,
          [&, size = picture_size](int lane) { return Vec3(screen_point(size, pixels[lane]), 0); });
  with_projection(camera, [&](const auto formula) {
    for_each_lane(count, [&](int lane) {
      const Projected projected = formula({screen.x[lane], screen.y[lane]});
      origins.set(lane, projected.origin);
      directions.set(lane, unit_or(projected.direction, {0, 0, 1}));
      inside.set(lane, projected.is_inside ? 1 : 0);
    });
  });
  const auto blur = [&](auto axes_for) {
    for_each_lane(count, [&, aperture = camera.lens.aperture, focus = camera.lens.focal_distance](int lane) {
      const Ray ray = through_lens({origins[lane], directions[lane]}, axes_for(directions[lane]),
                                   on_round_lens(aperture, lens_samples[lane]), focus);
      origins.set(lane, ray.origin);
      directions.set(lane, ray.direction);
    });
  };
  if (camera.lens.blurs()) {
    is_flat(camera) ? blur([axes = unit_axes(camera)](const Vec3&) { return axes; })
                    : blur([](const Vec3& direction) { return Frame::around(direction); });
  }
  if (camera.normal == nullptr) return;
  const Packet<Vec3> straight = directions;
  Packet<Vec3> nowhere;
  fill(nowhere, count, Vec3(0));
  perturb<packet_size>(*camera.normal,
                       {screen, LaneList::first(count), {count, &nowhere, &straight, &straight}}, nullptr,
                       directions);
}

Rgb mean_lens_tint(const Camera& camera) {
  if (!camera.lens.blurs() || camera.lens.bokeh == nullptr) return Rgb(1);
  constexpr int samples = 4096;
  Rgb sum(0);
  for (int i = 0; i < samples; ++i) sum += bokeh_at(camera.lens, spread_point(i, Vec2(0.5)));
  return glm::max(sum / static_cast<float>(samples), 1e-6F);
}

}  // namespace sdl
