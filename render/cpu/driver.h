#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "render/renderer.h"

namespace sdl {

/// Runs `work` where it, and all parallel code that it calls, has `threads` threads (0 for one per core),
/// each with the stack that a `Renderer` needs. Exceptions pass through.
void with_threads(int threads, const std::function<void()>& work);

/// Where tiles come from and go to. Calls may come from any thread, but never two of `next` and `on_done` at
/// once.
struct TileFeed {
  std::function<std::optional<int>()> next;
  std::function<void(int tile)> on_done;
  std::function<void()> between_tiles;  ///< If set: slow work that must not hold up the other threads.
};

/// Renders tiles on all threads until the feed has no more or `stop` is set.
void render_tiles(const Renderer& renderer, Film& film, const TileFeed& feed, const std::atomic<bool>& stop);

/// One of the path tracer's passes, of every tile. `on_done` is called as a feed's is.
void render_pass(const Renderer& renderer, int pass, Film& film, const std::function<void(int)>& on_done,
                 const std::atomic<bool>& stop);

/// Renders the path tracer's passes on all threads, until the last or until `stop` is set. `on_progress` gets
/// the share that is done, on any thread. No tile is in work during `between_passes`.
void render_passes(const Renderer& renderer, Film& film, const std::function<void(double)>& on_progress,
                   const std::function<void()>& between_passes, const std::atomic<bool>& stop);

}  // namespace sdl
