#pragma once

#include <tbb/task_scheduler_observer.h>

#include <mutex>
#include <set>
#include <thread>

#include "interpreter/profile.h"

namespace sdl {

/// While it lives, it looks at what the rendering threads are doing, some thousand times a second.
class Profiler : tbb::task_scheduler_observer {
 public:
  Profiler();
  ~Profiler() override;

  /// Ends the looking, and says where the time went.
  std::string report(const Profile& profile, double reading_seconds);

 private:
  void on_scheduler_entry(bool is_worker) override;
  void watch(const std::stop_token& stop);

  std::mutex mutex_;
  std::set<Activity*> threads_;
  const int thread_count_;
  /// Summed over the threads.
  Profile::Seconds seconds_[Activity::work_count];
  double elapsed_ = 0;
  std::jthread watcher_;
};

}  // namespace sdl
