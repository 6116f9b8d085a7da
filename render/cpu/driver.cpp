#include "render/cpu/driver.h"

#include <pthread.h>
#include <tbb/global_control.h>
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

namespace {

/// Calls `render(tiles)` for as many of the feed's tiles at a time as suit the renderer.
void work_through(const Renderer& renderer, const TileFeed& feed, const std::atomic<bool>& stop,
                  const std::function<void(std::span<const int>)>& render) {
  std::mutex feeding;
  const auto exchange = [&](std::vector<int>& tiles) {
    const std::lock_guard lock(feeding);
    if (stop || tbb::is_current_task_group_canceling()) return false;
    for (const int done : tiles) feed.on_done(done);
    tiles.clear();
    for (std::optional<int> tile; std::ssize(tiles) < renderer.tiles_at_once() && (tile = feed.next());)
      tiles.push_back(*tile);
    return !tiles.empty();
  };
  tbb::task_group workers;
  for (int i = renderer.is_on_gpu() ? 1 : tbb::this_task_arena::max_concurrency(); i > 0; --i) {
    workers.run([&] {
      std::vector<int> tiles;
      for (bool has_more = exchange(tiles); has_more;) {
        render(tiles);
        has_more = exchange(tiles);
        if (feed.between_tiles) feed.between_tiles();
      }
    });
  }
  workers.wait();
}

}  // namespace

void render_tiles(const Renderer& renderer, Film& film, const TileFeed& feed, const std::atomic<bool>& stop) {
  work_through(renderer, feed, stop, [&](std::span<const int> tiles) { renderer.render_tiles(tiles, film); });
}

void render_pass(const Renderer& renderer, int pass, Film& film, const std::function<void(int)>& on_done,
                 const std::atomic<bool>& stop) {
  int started = 0;
  const auto next = [&] { return started < renderer.tile_count() ? std::optional(started++) : std::nullopt; };
  work_through(renderer, {next, on_done}, stop,
               [&](std::span<const int> tiles) { renderer.render_pass(pass, tiles, film); });
}

void render_passes(const Renderer& renderer, Film& film, const std::function<void(double)>& on_progress,
                   const std::function<void()>& between_passes, const std::atomic<bool>& stop) {
  const int passes = renderer.pass_count();
  const double all_work = static_cast<double>(renderer.samples_after(passes)) * renderer.tile_count();
  const int first = renderer.passes_done();
  double work_done = static_cast<double>(renderer.samples_after(first)) * renderer.tile_count();
  for (int pass = first; pass < passes && !stop; ++pass) {
    if (pass > first) between_passes();
    const int samples = renderer.samples_after(pass + 1) - renderer.samples_after(pass);
    render_pass(
        renderer, pass, film, [&](int) { on_progress((work_done += samples) / all_work); }, stop);
  }
}

}  // namespace sdl
