#include "render/classic/radiosity/radiosity.h"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include "core/memory/arena.h"
#include "render/classic/eye.h"

namespace sdl::classic {
namespace {

/// Every `stride`-th pixel, starting from an offset.
struct SurveyRound {
  int stride;
  int left;
  int top;
};

bool is_usable(const IrradianceRecord& record) {
  return std::isnormal(record.reach) && record.reach > 0 && is_finite(record.point) &&
         is_finite(record.normal + record.mean + record.per_tilt[0] + record.per_tilt[1] +
                   record.per_tilt[2]);
}

static_assert(sizeof(IrradianceRecord) == 88,
              "files hold records as they lie in memory, and have a format version");

std::string packed(const std::vector<IrradianceRecord>& records) {
  std::string bytes;
  for (const IrradianceRecord& record : records) append_bytes(bytes, record);
  return bytes;
}

bool unpack(std::string_view bytes, std::vector<IrradianceRecord>& records) {
  if (bytes.size() % sizeof(IrradianceRecord) != 0) return false;
  std::vector<IrradianceRecord> found(bytes.size() / sizeof(IrradianceRecord));
  for (IrradianceRecord& record : found) take_bytes(bytes, record);
  if (!std::all_of(found.begin(), found.end(), is_usable)) return false;
  records = std::move(found);
  return true;
}

class SiteSurvey {
 public:
  SiteSurvey(const RenderSetup& setup, const Plan& plan)
      : setup_(setup), plan_(plan), settings_(plan.settings), radiosity_(*setup.scene.settings.radiosity) {
    const double tolerance = std::clamp<double>(radiosity_.error_bound, 0.1, 0.8);
    reach_per_distance_ = 1.25 * tolerance;
    least_reach_ = std::max(1.5 / settings_.width,
                            tolerance * std::clamp<double>(radiosity_.minimum_reuse, 0.008, 0.02));
    most_reach_ = std::max(least_reach_, std::clamp<double>(radiosity_.maximum_reuse, 0.02, 0.2) * 0.75);
  }

  /// A finer survey would find nothing new but slivers.
  int finest_stride() const { return std::max(1, static_cast<int>(least_reach_ * settings_.width / 3)); }

  /// Where `loaded` records serve at all, none is added, so that frames which share them do not flicker.
  void survey(const SurveyRound& round, const IrradianceCache& loaded, std::vector<IrradianceRecord>& records,
              const std::function<void(double)>& on_progress) const {
    const auto stops = [&](int size, int start) {
      return std::max(0, (size - start + round.stride - 1) / round.stride);
    };
    const glm::ivec2 all{stops(settings_.width, round.left), stops(settings_.height, round.top)};
    // Small blocks share the early rounds among threads, and full packets make the late ones quick.
    const int side = std::clamp(all.x / 8, 1, 9);
    const glm::ivec2 blocks = (all + side - 1) / side;
    std::vector<std::vector<IrradianceRecord>> found(static_cast<std::size_t>(blocks.x) * blocks.y);
    std::atomic<int> done = 0;
    tbb::enumerable_thread_specific<SiteLog> logs;
    tbb::parallel_for(0, blocks.x * blocks.y, [&](int block) {
      const glm::ivec2 first = side * glm::ivec2(block % blocks.x, block / blocks.x);
      const glm::ivec2 size = glm::min(all - first, side);
      std::vector<Vec2> positions;
      for (int lane = 0; lane < size.x * size.y; ++lane) {
        const glm::ivec2 stop = first + glm::ivec2(lane % size.x, lane / size.x);
        positions.push_back(Vec2(stop * round.stride + glm::ivec2(round.left, round.top)) + 0.5);
      }
      found[block] = survey_at(positions, round.stride, loaded, logs.local());
      on_progress(++done / static_cast<double>(found.size()));
    });
    for (const auto& block : found) records.insert(records.end(), block.begin(), block.end());
  }

 private:
  std::vector<IrradianceRecord> survey_at(std::span<const Vec2> positions, int spacing,
                                          const IrradianceCache& loaded, SiteLog& log) const {
    // Fewer rays than this leave blotches, whatever the scene asks for.
    constexpr int least_rays = 160;
    constexpr float enough_loaded = 0.09F;
    ClassicContext context(setup_, plan_.prepass);
    log.clear();
    context.survey = &log;
    Pixel unlit[packet_size];
    Eye(context, plan_).see(positions, unlit, spacing);
    context.survey = nullptr;
    std::vector<IrradianceRecord> found;
    for (const SiteLog::Entry& entry : log.entries()) {
      Site site = entry.site;
      RecordBlends<1> known;
      const Packet<Vec3f, 1> normal = packet_of(Vec3f(site.normal));
      blend_records<1>(loaded, {1, packet_of(site.point), normal, normal}, known);
      if (context.stopped() || known.weights[0] > enough_loaded) continue;
      site.from.volumes = &entry.volumes;
      IrradianceRecord record = gather(context, site, std::max(radiosity_.count, least_rays), entry.key);
      const double width = view_width_at(site.point);
      record.reach = static_cast<float>(
          std::clamp(reach_per_distance_ * record.reach, least_reach_ * width, most_reach_ * width));
      if (is_usable(record)) found.push_back(record);
    }
    return found;
  }

  double view_width_at(const Vec3& point) const {
    const Camera& camera = setup_.scene.camera;
    if (camera.projection == Camera::Projection::Orthographic) return length(camera.right);
    return distance(point, camera.location) * length(camera.right) / length(camera.direction);
  }

  const RenderSetup& setup_;
  const Plan& plan_;
  const RenderSettings& settings_;
  const RadiositySettings& radiosity_;
  double reach_per_distance_;
  double least_reach_;  ///< These two are shares of the view's width.
  double most_reach_;
};

IrradianceCache indexed(Arena& arena, const std::vector<IrradianceRecord>& records) {
  const BuiltBvh built = build_bvh(arena, records.size(), [&](std::size_t i) {
    return Box3::around(records[i].point, Vec3(records[i].reach));
  });
  return {arena.adopt(in_tree_order(records, built.order)), built.tree};
}

}  // namespace

const IrradianceCache* gather_radiosity(Arena& arena, const RenderSetup& setup, Plan plan,
                                        Preparation& preparation) {
  const SiteSurvey surveyor(setup, plan);
  int stride = surveyor.finest_stride();
  while (stride * 16 < plan.settings.width) stride *= 2;
  std::vector<SurveyRound> rounds{{stride, 0, 0}};
  for (; stride > surveyor.finest_stride(); stride /= 2) {
    const int half = stride / 2;
    rounds.insert(rounds.end(), {{stride, half, half}, {stride, half, 0}, {stride, 0, half}});
  }

  std::vector<IrradianceRecord> records;
  preparation.radiosity.load([&](std::string_view bytes) { return unpack(bytes, records); });
  Arena loaded_arena;
  const IrradianceCache from_file = indexed(loaded_arena, records);
  for (std::size_t done = 0; done < rounds.size(); ++done) {
    Arena scratch;
    const IrradianceCache so_far = indexed(scratch, records);
    plan.prepass.irradiance = &so_far;
    surveyor.survey(rounds[done], from_file, records, [&](double share) {
      preparation.on_progress("radiosity",
                              (static_cast<double>(done) + share) / static_cast<double>(rounds.size()));
    });
  }
  if (preparation.radiosity.saves() && !setup.stop) preparation.radiosity.save(packed(records));
  return arena.make(indexed(arena, records));
}

}  // namespace sdl::classic
