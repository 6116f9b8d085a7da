#include "render/classic/radiosity/radiosity.h"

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

  void survey(const SurveyRound& round, std::vector<IrradianceRecord>& records) const {
    const int rows = (settings_.height - round.top + round.stride - 1) / round.stride;
    std::vector<std::vector<IrradianceRecord>> found(std::max(rows, 0));
    tbb::parallel_for(0, rows,
                      [&](int row) { survey_row(round, round.top + row * round.stride, found[row]); });
    for (const auto& row : found) records.insert(records.end(), row.begin(), row.end());
  }

 private:
  void survey_row(const SurveyRound& round, int y, std::vector<IrradianceRecord>& found) const {
    // Fewer rays than this leave blotches, whatever the scene asks for.
    constexpr int least_rays = 160;
    SiteLog log;
    ClassicContext looking(setup_, plan_.prepass);
    looking.survey = &log;
    ClassicContext gathering(setup_, plan_.prepass);
    Eye eye(looking, plan_);
    for (int x = round.left; x < settings_.width && !looking.stopped(); x += round.stride) {
      log.clear();
      eye.see(Vec2(x, y) + 0.5);
      Random keys(static_cast<std::uint64_t>(y) << 32 | static_cast<std::uint64_t>(x));
      for (const SiteLog::Entry& entry : log.entries()) {
        Site site = entry.site;
        site.from.volumes = &entry.volumes;
        IrradianceRecord record =
            gather(gathering, site, std::max(radiosity_.count, least_rays), keys.bits());
        const double width = view_width_at(site.point);
        record.reach = static_cast<float>(
            std::clamp(reach_per_distance_ * record.reach, least_reach_ * width, most_reach_ * width));
        if (std::isnormal(record.reach) && is_finite(site.point)) found.push_back(record);
      }
    }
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

const IrradianceCache* gather_radiosity(Arena& arena, const RenderSetup& setup, Plan plan) {
  const SiteSurvey surveyor(setup, plan);
  int stride = surveyor.finest_stride();
  while (stride * 16 < plan.settings.width) stride *= 2;
  std::vector<SurveyRound> rounds{{stride, 0, 0}};
  for (; stride > surveyor.finest_stride(); stride /= 2) {
    const int half = stride / 2;
    rounds.insert(rounds.end(), {{stride, half, half}, {stride, half, 0}, {stride, 0, half}});
  }

  std::vector<IrradianceRecord> records;
  for (const SurveyRound& round : rounds) {
    Arena scratch;
    const IrradianceCache so_far = indexed(scratch, records);
    plan.prepass.irradiance = &so_far;
    surveyor.survey(round, records);
  }
  return arena.make(indexed(arena, records));
}

}  // namespace sdl::classic
