#include "app/profiler.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace sdl {
namespace {

std::string table(std::string_view title, const Profile::Seconds& seconds, double whole,
                  const Profile& profile) {
  constexpr std::size_t most_rows = 8;
  std::vector<std::pair<double, SiteNumber>> rows;
  for (const auto& [site, spent] : seconds) {
    if (spent >= 0.005 * whole) rows.emplace_back(-spent, site);
  }
  std::sort(rows.begin(), rows.end());
  rows.resize(std::min(rows.size(), most_rows));
  std::string text = rows.empty() ? "" : fmt::format("  {}\n", title);
  for (const auto& [spent, site] : rows) {
    const SourcePlace place = profile.place(site);
    text += fmt::format("  {:4.0f}%  {}:{}:{}: {}\n", -100 * spent / whole, place.file, place.line,
                        place.column, profile.name(site));
  }
  return text;
}

}  // namespace

Profiler::Profiler() : thread_count_(tbb::this_task_arena::max_concurrency()) {
  Profiler::on_scheduler_entry(false);
  observe();
  watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

Profiler::~Profiler() { observe(false); }

void Profiler::on_scheduler_entry(bool) {
  const std::scoped_lock lock(mutex_);
  if (!threads_.insert(&own_activity).second) return;
  for (std::atomic<std::uint64_t>& count : own_activity.rays) count = 0;
}

void Profiler::watch(const std::stop_token& stop) {
  for (auto last = std::chrono::steady_clock::now(); !stop.stop_requested();) {
    std::this_thread::sleep_for(std::chrono::microseconds(300));
    const auto now = std::chrono::steady_clock::now();
    const double interval = std::chrono::duration<double>(now - last).count();
    last = now;
    elapsed_ += interval;
    const std::scoped_lock lock(mutex_);
    for (const Activity* thread : threads_) {
      for (int work = 0; work < Activity::work_count; ++work) {
        if (const SiteNumber site = thread->sites[work]; site != 0) seconds_[work][site] += interval;
      }
    }
  }
}

std::string Profiler::report(const Profile& profile, double reading_seconds) {
  observe(false);
  watcher_.request_stop();
  watcher_.join();
  std::string text = fmt::format("Reading took {:.3f} s\n", reading_seconds) +
                     table("Macros, loops and includes", profile.reading(), reading_seconds, profile) +
                     fmt::format("Rendering took {:.3f} s\n", elapsed_);
  constexpr std::string_view works[] = {"Objects", "Textures", "Lights", "Media"};
  for (int work = 0; work < Activity::work_count; ++work)
    text += table(works[work], seconds_[work], elapsed_ * thread_count_, profile);
  text += "Rays\n";
  constexpr std::string_view kinds[] = {"camera", "reflected", "transmitted", "diffuse", "shadow", "photon"};
  for (int kind = 0; kind < Activity::ray_count; ++kind) {
    std::uint64_t count = 0;
    for (const Activity* thread : threads_) count += thread->rays[kind];
    if (count > 0) text += fmt::format("  {:12}  {}\n", count, kinds[kind]);
  }
  return text;
}

}  // namespace sdl
