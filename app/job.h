#pragma once

#include <chrono>
#include <map>
#include <set>

#include "app/checkpoint.h"
#include "app/console.h"
#include "app/footprint.h"
#include "app/inputs.h"
#include "app/output.h"
#include "app/stop.h"
#include "app/team.h"
#include "interpreter/profile.h"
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
  using FileWatcher = decltype(SceneRequest::on_use);

  /// On the leader, before any frame.
  void prepare();
  /// The frames that an earlier run has not finished.
  std::vector<int> frames_left();
  void render_in_order(const std::vector<int>& frames);
  /// On the leader, after all frames.
  void finish();

  // How ranks work together, in job_sharing.cpp.
  void check_that_ranks_agree();
  /// Returns the frames that are left, because they may depend on those before them.
  std::vector<int> share_frames(std::vector<int> frames);
  /// The frame's footprint and picture; empty if it cannot be rendered out of turn.
  std::string render_out_of_turn(int frame);
  /// Delivers that, unless the frames before have changed what it would read.
  bool accept(int frame, std::string_view result);
  void lead_reading(int frame);
  /// Returns whether this rank has the leader's scene, and so can help with the frame.
  bool follow_reading(int frame);
  /// Every rank gets what the leader reads of the scene's files of light, and only the leader saves them.
  Preparation agree_on_light(bool renders);
  /// Gives the followers the passes that an earlier run has saved. Without a renderer, a follower drops them.
  static void share_passes(Team& sharers, const Renderer* renderer, Film* film);

  void read_scene(int frame, FileWatcher on_use);
  void read_in_turn(int frame, const FileWatcher& also_on_use = nullptr);
  /// Reads the finished frames before this one again, if it may need the files that they write.
  void replay_frames_before(int frame);
  void note_use(const std::filesystem::path& path, FileUse use);
  /// Throws `InputError` if the run must not go on with the files that it has read up to this frame.
  void check_inputs(int frame);
  /// Replaces the logs and the INI file, which no frame can now turn out to read.
  void finish_reading();

  std::optional<double> seconds_left() const;
  /// `sharers` split the tiles. `checkpoint` gets them as they finish.
  void render(int frame, Preparation preparation, Team& sharers, Checkpoint& checkpoint);
  void warn_once(const std::string& warning);
  /// Improves the whole picture until it is done, or told to stop.
  void render_progressively(const Renderer& renderer, Film& film);
  void write_partial_picture();
  EncodedFrame encode();
  void deliver(int frame, const EncodedFrame& encoded);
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
  std::optional<Profile> profile_;
  std::set<std::string> warned_;
  bool is_rough_ = false;  ///< The time limit has left the picture short of samples.

  Inputs inputs_;
  std::set<std::filesystem::path> written_by_scene_;
  std::vector<int> frames_to_check_;  ///< Against the first frame's inputs, so that a clash shows at once.
  bool ini_is_due_ = false;
  FileHashes hashes_;

  int frames_skipped_ = 0;
  int next_to_replay_ = 0;
  bool needs_replay_ = false;
  bool is_replaying_ = false;

  // Members, so that the program can end without the cost of freeing the last ones.
  std::shared_ptr<const Scene> scene_;
  std::optional<Film> film_;

  std::atomic<int> frames_done_ = 0;
  int next_in_order_ = 0;
  std::map<int, std::string> waiting_frames_;
  std::uintmax_t bytes_streamed_ = 0;

  std::uint64_t rays_ = 0;
  double reading_seconds_ = 0;
  double rendering_seconds_ = 0;
  double encoding_seconds_ = 0;
};

}  // namespace sdl
