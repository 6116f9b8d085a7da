#pragma once

#include <chrono>
#include <map>
#include <set>

#include "app/checkpoint.h"
#include "app/console.h"
#include "app/output.h"
#include "app/stop.h"
#include "app/team.h"
#include "render/denoiser.h"

namespace sdl {

/// What the options tell the interpreter.
SceneRequest request_for(const Options& options, const Output& output);

/// All that one command asks for: each frame is read, rendered, encoded and delivered.
class Job {
 public:
  Job(const Options& options, Console& console, Team& team);

  /// Throws `InputError`, `SceneError` or `Stopped`.
  void run();

 private:
  /// The frames that an earlier run has not finished.
  std::vector<int> frames_left();
  void share_frames(std::vector<int> frames);
  void share_tiles(const std::vector<int>& frames);

  void read_scene(int frame);
  std::optional<double> seconds_left() const;
  /// `sharers` split the tiles. `checkpoint` gets them as they finish.
  void render(int frame, Team& sharers, Checkpoint& checkpoint);
  void report_warnings(const Renderer& renderer);
  /// Improves the whole picture until it is done, or told to stop.
  void render_progressively(const Renderer& renderer, Film& film);
  std::string encode();
  void deliver(int frame, std::string_view bytes);
  /// Writes the frames whose turn has come, to an output that takes them in order.
  void write_in_order();

  void show_progress(int frame, double share_of_frame);
  void summarise();

  /// Adds the time from its birth to its death to a total.
  struct Stopwatch;

  const Options& options_;
  Console& console_;
  Team& team_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Frames frames_;
  Output output_;
  SceneRequest request_;
  Checkpoint checkpoint_;
  std::optional<Denoiser> denoiser_;
  std::set<std::string> warned_;
  std::optional<Stopped> interruption_;  ///< Held back until the picture so far is written.

  // Members, so that the program can end without the cost of freeing the last ones.
  std::shared_ptr<const Scene> scene_;
  std::optional<Film> film_;

  std::atomic<int> frames_done_ = 0;
  int next_in_order_ = 0;
  std::map<int, std::string> waiting_frames_;

  std::uint64_t rays_ = 0;
  double reading_seconds_ = 0;
  double rendering_seconds_ = 0;
  double encoding_seconds_ = 0;
};

}  // namespace sdl
