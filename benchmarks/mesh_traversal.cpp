// Times our mesh traversal beside Embree's single rays, on one thread and a million triangles.
#include <embree3/rtcore.h>
#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <ctime>
#include <optional>
#include <random>

#include "core/memory/arena.h"
#include "geometry/shapes/mesh.h"

namespace sdl {
namespace {

/// A wrinkled torus, which hides and shadows parts of itself.
MeshSource wrinkled_torus(std::uint32_t rings, std::uint32_t sides) {
  MeshSource source;
  const auto index = [&](std::uint32_t i, std::uint32_t j) { return i % rings * sides + j % sides; };
  for (std::uint32_t i = 0; i < rings; ++i) {
    for (std::uint32_t j = 0; j < sides; ++j) {
      const double around = 2 * pi * i / rings;
      const double across = 2 * pi * j / sides;
      const double radius = 0.45 + 0.06 * std::sin(25 * around) * std::sin(12 * across);
      const double reach = 1 + radius * std::cos(across);
      source.positions.values.emplace_back(reach * std::cos(around), radius * std::sin(across),
                                           reach * std::sin(around));
      source.positions.indices.push_back({index(i, j), index(i + 1, j), index(i + 1, j + 1)});
      source.positions.indices.push_back({index(i, j), index(i + 1, j + 1), index(i, j + 1)});
    }
  }
  return source;
}

template <class Work>
double cpu_milliseconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

constexpr double clearance = 1e-4;

class Embree {
 public:
  explicit Embree(const Mesh& mesh) {
    RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto fill = [&]<class T>(RTCBufferType type, RTCFormat format, std::span<const T> values) {
      std::copy(
          values.begin(), values.end(),
          static_cast<T*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), values.size())));
    };
    fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions.values);
    fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.positions.indices);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene_);
  }
  Embree(const Embree&) = delete;
  Embree& operator=(const Embree&) = delete;
  ~Embree() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
  }

  bool hits(const Ray& ray, Query query) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    const Vec3f origin(ray.origin);
    const Vec3f direction(ray.direction);
    RTCRayHit probe{
        {origin.x, origin.y, origin.z, clearance, direction.x, direction.y, direction.z, 0, 1e30F, ~0U},
        {.geomID = RTC_INVALID_GEOMETRY_ID}};
    if (query == Query::Nearest) {
      rtcIntersect1(scene_, &context, &probe);
    } else {
      rtcOccluded1(scene_, &context, &probe.ray);
    }
    return probe.ray.tfar < 1e30F;
  }

 private:
  RTCDevice device_ = rtcNewDevice("threads=1");
  RTCScene scene_ = rtcNewScene(device_);
};

Hit trace(const Mesh& mesh, const Ray& ray, Query query) {
  HitSink sink(ray, {clearance, infinity}, query);
  sink.begin(nullptr, false, true);
  mesh.for_each_hit(ray, sink);
  return sink.hit();
}

struct RaySet {
  const char* name;
  Query query;
  std::vector<Ray> rays;
};

/// An 800 by 600 view, and a shadow ray and a diffuse bounce from each of its hits.
std::array<RaySet, 3> make_rays(const Mesh& mesh) {
  std::array<RaySet, 3> sets{
      {{"camera", Query::Nearest}, {"shadow", Query::AnyOpaque}, {"bounce", Query::Nearest}}};
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  const Vec3 eye(0, 1.9, -2.2);
  const Frame view = Frame::around(normalize(-eye));
  for (int row = -300; row < 300; ++row) {
    for (int column = -400; column < 400; ++column) {
      const Ray ray{eye, normalize(view.to_world({column, row, 750}))};
      sets[0].rays.push_back(ray);
      const Hit hit = trace(mesh, ray, Query::Nearest);
      if (hit.t == infinity) continue;
      const Vec3 point = ray.at(hit.t);
      const Vec3 outward = normalize(mesh.surface_at(point, hit).normal);
      const Vec3 scatter = normalize(Vec3{normal(random), normal(random), normal(random)});
      sets[1].rays.push_back({point, normalize(Vec3(-5, 6, -3) - point)});
      sets[2].rays.push_back(
          {point, normalize(scatter + (dot(outward, ray.direction) < 0 ? outward : -outward))});
    }
  }
  return sets;
}

void compare(const Mesh& mesh, const Embree& embree, const RaySet& set) {
  double ours = infinity;
  double theirs = infinity;
  long our_hits = 0;
  long their_hits = 0;
  const auto we_hit = [&](const Ray& ray) { return trace(mesh, ray, set.query).t < infinity; };
  const auto they_hit = [&](const Ray& ray) { return embree.hits(ray, set.query); };
  for (int run = 0; run < 5; ++run) {
    ours = std::min(
        ours, cpu_milliseconds([&] { our_hits = std::count_if(set.rays.begin(), set.rays.end(), we_hit); }));
    theirs = std::min(theirs, cpu_milliseconds([&] {
                        their_hits = std::count_if(set.rays.begin(), set.rays.end(), they_hit);
                      }));
  }
  fmt::print("{:8}{:8.1f}{:8.1f}{:8.2f}   hits: {} and {} of {}\n", set.name, ours, theirs, ours / theirs,
             our_hits, their_hits, set.rays.size());
}

void run() {
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  Arena arena;
  MeshSource source = wrinkled_torus(1000, 500);
  Mesh mesh;
  std::optional<Embree> embree;
  const double ours = cpu_milliseconds([&] { mesh = Mesh::from(arena, std::move(source)); });
  const double theirs = cpu_milliseconds([&] { embree.emplace(mesh); });
  fmt::print("{:8}{:>8}{:>8}{:>8}\n{:8}{:8.1f}{:8.1f}{:8.2f}\n", "CPU ms", "ours", "Embree", "ratio", "build",
             ours, theirs, ours / theirs);
  for (const RaySet& set : make_rays(mesh)) compare(mesh, *embree, set);
}

}  // namespace
}  // namespace sdl

int main() { sdl::run(); }
