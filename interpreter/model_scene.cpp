#include "interpreter/model_scene.h"

#include <fmt/format.h>

#include "core/math/directions.h"
#include "geometry/solids/solid.h"
#include "interpreter/blocks/shapes/mesh_files.h"
#include "interpreter/evaluator/evaluator.h"
#include "material/principled.h"
#include "scene/placement.h"

namespace sdl {
namespace {

/// The file's space is right-handed, so `Upright` mirrors it. The text before this defines the `File_` names.
constexpr std::string_view model_stage = R"(
#include "sdl/studio.inc"
#ifndef (View) #declare View = <0.5, 0.42, -1>; #end
#ifndef (Z_Up) #declare Z_Up = File_Is_Z_Up; #end
global_settings { assumed_gamma 1 max_trace_level 12 path_tracing {} }
#declare Model = mesh { file File_Name }
#declare Upright = transform {
  translate -Centre_Of(Model)
  #if (Z_Up) matrix <1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0> #else scale <1, 1, -1> #end
}
#declare Standing = object { Model transform { Upright } }
#declare Half = Size_Of(Standing) / 2;
#if (clock_on) #declare Half = vlength(Half * <1, 0, 1>) * <1, 0, 1> + Half * y; #end
#declare Room = box { -Half, Half }
#declare Reach = vlength(Half);

#declare Placed = transform { Upright rotate -360 * clock * y }
object { Model transform { Placed } }
File_Lights()
#if (File_Has_Camera) File_Camera() #else Frame_With(Room, View, 30, (clock_on ? -0.08 : 0.04)) #end

#declare Eye = sphere { File_Eye, Reach transform { Upright } }
#declare Ahead = (File_Has_Camera ? Centre_Of(Eye) : View);
#declare Across = Studio_Right(Ahead);
#declare Front = vcross(y, Across);
#if (!File_Has_Lights)
  light_source {
    40 * Reach * (-0.55 * Across + 0.9 * y + 0.6 * Front), rgb <1, 0.97, 0.93> * 0.62
    area_light 16 * Reach * x, 16 * Reach * z, 9, 9 adaptive 1 circular orient jitter
  }
  #if (File_Has_Camera & inside(Room, Ahead)) light_source { Ahead, rgb 0.5 } #end
#end
#if (!File_Has_Lights & !File_Has_Camera & View.y > 0)
  plane { y, -Half.y - 1e-4 * Reach pigment { rgb <0.5, 0.51, 0.53> } finish { principled { roughness 1 } ior 1 } }
#end
sky_sphere {
  pigment {
    gradient y translate -0.5 * y scale 2.01
    color_map { [0 rgb 0.2] [0.5 rgb 0.4] [0.6 rgb 0.32] [0.85 rgb 0.65] [1 rgb 0.75] }
  }
  emission (File_Has_Lights ? 0.25 : 1)
}
)";

std::string vector_text(const Vec3& v) { return fmt::format("<{}, {}, {}>", v.x, v.y, v.z); }

/// Half the width and height of the view. It holds all that the file's own shape of picture would.
Vec2 half_view(const MeshFile::Camera& camera, const Vec2& picture) {
  const double aspect = picture.x / picture.y;
  return Vec2(aspect, 1) * camera.half_height * std::max(1.0, camera.aspect / aspect);
}

/// Its axes are the camera's right, its up and its back, whatever its node's scale.
Frame axes_of(const MeshFile::Camera& camera) {
  const Vec3 back = unit_or(camera.placement.z, {0, 0, 1});
  const Vec3 right = unit_or(cross(camera.placement.y, back), {1, 0, 0});
  return {right, cross(back, right), back};
}

std::string camera_text(const MeshFile::Camera& camera, const Vec2& half) {
  const Frame axes = axes_of(camera);
  return fmt::format("camera {{ {} location {} direction {} right {} up {} transform {{ Upright }} }}",
                     camera.is_orthographic ? "orthographic" : "perspective",
                     vector_text(camera.placement.offset), vector_text(-axes.normal),
                     vector_text(2 * half.x * axes.tangent), vector_text(2 * half.y * axes.bitangent));
}

/// What falls on a surface, but for shadows.
double illuminance(const MeshFile::Light& light, const Vec3& point, const Vec3& normal) {
  const double brightness = max_component(light.intensity);
  if (light.kind == MeshFile::Light::Kind::Distant)
    return brightness * std::max(0.0, -dot(light.direction, normal));
  const Vec3 way = unit_or(light.position - point, Vec3(0));
  if (light.kind == MeshFile::Light::Kind::Spot && -dot(way, light.direction) < std::cos(light.outer_angle))
    return 0;
  return brightness * std::max(0.0, dot(way, normal)) / length_squared(light.position - point);
}

/// A file's lights may be of any strength, and it gives no exposure. This finds the light on the brighter
/// parts of what is seen, as a camera's meter would. 0 if none falls there.
double metered_light(const Object& model, const MeshFile::Setting& setting, const Vec2& picture) {
  constexpr int rays = 987;
  const Box3 box = extent(model);
  std::vector<double> readings;
  for (int i = 0; i < rays; ++i) {
    const Vec2 spot{(i + 0.5) / rays, fraction(i * std::numbers::phi)};
    const Vec3 outward = around_pole(1 - 2 * spot.x, spot.y);
    Ray ray{box.centre() + length(box.size()) * outward, -outward};
    if (const std::optional<MeshFile::Camera>& camera = setting.camera) {
      const Frame axes = axes_of(*camera);
      const Vec3 aside = axes.to_world({(2.0 * spot - 1.0) * half_view(*camera, picture), 0});
      ray = camera->is_orthographic ? Ray{camera->placement.offset + aside, -axes.normal}
                                    : Ray{camera->placement.offset, normalize(aside - axes.normal)};
    }
    HitSink sink(ray, {0, infinity});
    probe_of(model)->surfaces.intersect(sink);
    if (!sink.hit()) continue;
    const Vec3 point = ray.at(sink.hit().t);
    const Vec3 normal = world_surface(sink.hit(), point, 0).normal;
    double sum = 0;
    for (const MeshFile::Light& light : setting.lights)
      sum += illuminance(light, point, dot(normal, ray.direction) > 0 ? -normal : normal);
    if (sum > 0 && sum < infinity) readings.push_back(sum);
  }
  std::sort(readings.begin(), readings.end());
  return readings.empty() ? 0 : readings[readings.size() * 9 / 10];
}

std::string light_text(const MeshFile::Light& light, double exposure, const Box3& box) {
  const double size = length(box.size());
  const Vec3 color = Vec3(light.intensity) * exposure;
  if (light.kind == MeshFile::Light::Kind::Distant) {
    return fmt::format("light_source {{ {}, rgb {} parallel point_at {} transform {{ Placed }} }}\n",
                       vector_text(box.centre() - size * light.direction), vector_text(color),
                       vector_text(box.centre()));
  }
  // Well beyond its `fade_distance`, a light falls off as the square of the distance.
  const double near = 1e-3 * size;
  const auto degrees = [](double angle) { return std::clamp(angle * 180 / pi, 0.0, 89.99); };
  const std::string beam = light.kind == MeshFile::Light::Kind::Point
                               ? ""
                               : fmt::format("spotlight point_at {} radius {} falloff {}",
                                             vector_text(light.position + size * light.direction),
                                             degrees(light.inner_angle), degrees(light.outer_angle));
  return fmt::format(
      "light_source {{ {}, rgb {} {} fade_distance {} fade_power 2 transform {{ Placed }} }}\n",
      vector_text(light.position), vector_text(color / (2 * square(near))), beam, near);
}

/// Pale plastic, for faces that the file gives no look. The file's own finishes replace it.
const Texture* model_clay(Arena& arena) {
  Finish finish = *make_principled(arena, {});
  finish.is_default = true;
  const Layer layer{.pigment = {{{0.72F, 0.62F, 0.48F}}}, .finish = arena.intern(finish)};
  return make_texture(arena, {&layer, 1});
}

}  // namespace

bool is_model_scene(const SceneRequest& request) { return !request.text && is_mesh_file(request.file); }

void enter_model_scene(Evaluator& ev) {
  const std::string name = ev.request.file.string();
  Model model = load_model(ev.reader, {name});
  if (model.shapes.empty()) ev.fail({}, fmt::format("the mesh '{}' has no triangle with any area", name));
  const Object whole{.kind = Object::Kind::Union,
                     .children = std::make_shared<Object::List>(std::move(model.shapes))};
  const MeshFile::Setting& setting = *model.setting;
  const Vec2 picture = ev.builder.picture_size;

  constexpr double usual_light = 0.9;
  const double metered = setting.lights.empty() ? 0 : metered_light(whole, setting, picture);
  const Box3 box = extent(whole);
  std::string lights;
  for (const MeshFile::Light& light : setting.lights) {
    if (metered > 0) lights += light_text(light, usual_light / metered, box);
  }
  const std::optional<MeshFile::Camera>& camera = setting.camera;
  const std::string text = fmt::format(
      "#declare File_Is_Z_Up = {:d};\n#declare File_Has_Lights = {:d};\n#macro File_Lights()\n{}#end\n"
      "#declare File_Has_Camera = {:d};\n#declare File_Eye = {};\n#macro File_Camera() {} #end\n{}",
      setting.is_z_up, metered > 0, lights, camera.has_value(),
      vector_text(camera ? camera->placement.offset : Vec3(0)),
      camera ? camera_text(*camera, half_view(*camera, picture)) : "", model_stage);
  ev.builder.default_texture = model_clay(ev.reader.arena());
  ev.set_global(ev.intern("File_Name"), SharedString(name));
  ev.enter_file(ev.files.open_text(text, "<built-in>"), {});
}

}  // namespace sdl
