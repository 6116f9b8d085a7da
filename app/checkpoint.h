#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "app/console.h"
#include "app/state_sources.h"
#include "core/error.h"
#include "render/renderer.h"

namespace sdl {

/// What `--continue` needs: the settings, the files that the scene read, the finished frames, and the
/// finished tiles or passes of the frame in hand. A short render of one picture never touches the disk. Safe
/// on any thread.
class Checkpoint {
 public:
  /// With an empty path, nothing is kept. `scene_text` is for a scene that is in no file.
  Checkpoint(const std::filesystem::path& path, const Options& options,
             const std::optional<std::string>& scene_text, Console& console);

  /// Loads an earlier run's state, if there is any. Throws `InputError` if it is damaged or does not fit.
  void resume();
  bool has_frame(int frame) const;
  bool has_frames_from(int frame) const;
  /// Whether, for want of a record, a frame is finished if it has a file.
  bool trusts_frame_files() const { return trusts_frame_files_; }
  /// Whether the finished frames may have written files that later ones read.
  bool may_pass_state() const;
  /// What `add_frame` was given for it.
  std::string frame_bytes(int frame);

  void add_source(const std::filesystem::path& path);
  void add_written_file(const std::filesystem::path& path);
  /// Once the scene is read, and before more is saved. Throws `InputError` if the earlier run read other
  /// files.
  void check_sources(int frame);

  /// Gives the frame's saved work to the film and the renderer, and returns the tiles that are not finished.
  std::vector<int> start_tiles(int frame, const Renderer& renderer, Film& film);
  /// Never waits for the disk.
  void add_tile(int tile);
  /// Saves the tiles added since the last save, if that was long enough ago.
  void save_tiles_if_due(const Renderer& renderer, const Film& film);
  void save_tiles(const Renderer& renderer, const Film& film);
  /// These replace the whole state, so they are for a single picture.
  void save_passes_if_due(const Renderer& renderer);
  void save_passes(const Renderer& renderer);
  void add_frame(int frame, std::string_view bytes);

  bool is_saved() const { return file_.is_open(); }
  /// Deletes the state if it has taken the room that this much output needs.
  void make_room(std::uintmax_t bytes);
  /// Deletes the state, once the whole job is done.
  void finish();

 private:
  void load(StateFile::Record&& record, long offset);
  bool has_our_settings() const;
  std::uint64_t settings_hash(const Options& options) const;
  InputError refusal(std::string_view reason) const;

  /// Runs `write` if the disk has room for that many bytes. A failure is a warning: the render can still
  /// succeed.
  void try_writing(std::uintmax_t bytes, const std::function<void()>& write);
  /// Opens a new state, with what `fill` adds to it.
  void create(const std::function<void(StateFile&)>& fill);
  void add_records(std::uintmax_t bytes, const std::function<void()>& append);
  /// Empty unless the last were taken at least `interval` ago.
  std::vector<int> take_unsaved_tiles(std::chrono::seconds interval);
  void write_tiles(const std::vector<int>& tiles, const Renderer& renderer, const Film& film);
  std::uint64_t record_number(int tile) const;
  void drop_tiles();

  const Options& options_;
  const std::optional<std::string>& scene_text_;
  Console& console_;

  mutable std::recursive_mutex mutex_;
  StateFile file_;
  bool on_;
  bool has_failed_to_write_ = false;
  StateSources sources_;
  std::optional<std::uint64_t> loaded_settings_;
  bool sources_are_unchecked_ = false;
  bool trusts_frame_files_ = false;
  std::map<int, long> frame_offsets_;

  int frame_ = -1;  ///< The one whose tiles end the file.
  std::optional<long> first_tile_offset_;
  std::vector<long> resumed_tile_offsets_;

  std::mutex unsaved_mutex_;  ///< Guards what follows, so that other threads go on while one saves.
  std::vector<int> unsaved_tiles_;
  std::chrono::steady_clock::time_point last_save_;
};

}  // namespace sdl
