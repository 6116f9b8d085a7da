#pragma once

#include <algorithm>
#include <cstddef>
#include <future>
#include <vector>

// Stands in for the parts of oneTBB that we use, under ThreadSanitizer. That cannot see how the packaged
// library hands work from thread to thread, and would report each hand-over as a race.
namespace tbb {

struct global_control {
  enum Parameter { max_allowed_parallelism, thread_stack_size };
  global_control(Parameter, std::size_t) {}
  ~global_control() {}
};

struct task_arena {
  static constexpr int automatic = -1;
  explicit task_arena(int) {}
  void execute(const auto& work) { work(); }
};

namespace this_task_arena {
/// Whatever was asked for, so that every test has threads to race.
inline int max_concurrency() { return 3; }
}  // namespace this_task_arena

class task_group {
 public:
  void run(auto work) { tasks_.push_back(std::async(std::launch::async, work)); }

  void wait() {
    for (std::future<void>& task : tasks_) task.get();
  }

 private:
  std::vector<std::future<void>> tasks_;
};

inline bool is_current_task_group_canceling() { return false; }

void parallel_invoke(const auto&... works) {
  task_group group;
  (group.run(works), ...);
  group.wait();
}

template <class T>
struct enumerable_thread_specific {
  T& local() {
    thread_local T own;
    return own;
  }
};

/// It is told of no thread.
struct task_scheduler_observer {
  virtual ~task_scheduler_observer() = default;
  virtual void on_scheduler_entry(bool) {}
  void observe(bool = true) {}
};

struct simple_partitioner {};

/// Indexes are dealt in turn, so that neighbours meet on different threads however those are scheduled.
template <class Index>
void parallel_for(Index first, Index end, const auto& work, simple_partitioner = {}) {
  const auto threads = static_cast<Index>(this_task_arena::max_concurrency());
  task_group group;
  for (Index start = first; start < std::min(end, first + threads); ++start) {
    group.run([&, start] {
      for (Index index = start; index < end; index += threads) work(index);
    });
  }
  group.wait();
}

}  // namespace tbb
