#include "render/cpu/driver.h"

#include <pthread.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <exception>
#include <mutex>
#include <system_error>

namespace sdl {
namespace {

/// The standard library's threads cannot be given a stack size.
void on_large_stack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, Renderer::stack_bytes);
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, start, &work);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
  pthread_join(thread, nullptr);
}

}  // namespace

void with_threads(int threads, const std::function<void()>& work) {
  using Control = tbb::global_control;
  const Control stack(Control::thread_stack_size, Renderer::stack_bytes);
  std::optional<Control> limit;
  if (threads > 0) limit.emplace(Control::max_allowed_parallelism, threads);
  std::exception_ptr failure;
  on_large_stack([&] {
    try {
      tbb::task_arena(threads > 0 ? threads : tbb::task_arena::automatic).execute(work);
    } catch (...) {
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

void render_tiles(const Renderer& renderer, Film& film, const TileFeed& feed, const std::atomic<bool>& stop) {
  std::mutex feeding;
  tbb::task_group workers;
  const auto exchange = [&](std::optional<int> done) -> std::optional<int> {
    const std::lock_guard lock(feeding);
    if (stop || tbb::is_current_task_group_canceling()) return std::nullopt;
    if (done) feed.on_done(*done);
    return feed.next();
  };
  for (int i = 0; i < tbb::this_task_arena::max_concurrency(); ++i) {
    workers.run([&] {
      for (std::optional<int> tile = exchange(std::nullopt); tile;) {
        renderer.render_tile(*tile, film);
        tile = exchange(tile);
        if (feed.between_tiles) feed.between_tiles();
      }
    });
  }
  workers.wait();
}

void render_passes(const Renderer& renderer, Film& film, const std::function<void(double)>& on_progress,
                   const std::function<void()>& between_passes, const std::atomic<bool>& stop) {
  const int passes = renderer.pass_count();
  const double all_work = static_cast<double>(renderer.samples_after(passes)) * renderer.tile_count();
  const int first = renderer.passes_done();
  std::atomic<std::int64_t> work_done = std::int64_t{renderer.samples_after(first)} * renderer.tile_count();
  for (int pass = first; pass < passes && !stop; ++pass) {
    if (pass > first) between_passes();
    const int samples = renderer.samples_after(pass + 1) - renderer.samples_after(pass);
    const auto refine = [&](int tile) {
      renderer.render_pass(pass, tile, film);
      if (!stop) on_progress(static_cast<double>(work_done += samples) / all_work);
    };
    tbb::parallel_for(0, renderer.tile_count(), refine, tbb::simple_partitioner());
  }
}

}  // namespace sdl
