#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "app/console.h"
#include "app/state_file.h"
#include "core/error.h"
#include "render/renderer.h"

namespace sdl {

/// What `--continue` needs: the settings, the files that the scene read, the finished frames, and the
/// finished tiles of the frame in hand. A short render of one picture never touches the disk. Safe on any
/// thread.
class Checkpoint {
 public:
  /// With an empty path, nothing is kept. `settings` describes all that shapes the pictures, but for files.
  Checkpoint(const std::filesystem::path& path, std::string_view settings, Console& console);

  /// Loads an earlier run's state, if there is any. Throws `InputError` if it is damaged or does not fit.
  void resume();
  bool has_frame(int frame) const;
  /// What `add_frame` was given for it.
  std::string frame_bytes(int frame);

  void add_source(const std::filesystem::path& path);
  /// Puts the frame's saved tiles on the film, and returns those still to do.
  std::vector<int> start_tiles(int frame, const Renderer& renderer, Film& film);
  /// Never waits for the disk.
  void add_tile(int tile);
  /// Saves the tiles added since the last save, if that was long enough ago.
  void save_tiles_if_due(const Renderer& renderer, const Film& film);
  void save_tiles(const Renderer& renderer, const Film& film);
  void add_frame(int frame, std::string_view bytes);

  bool is_saved() const { return file_.is_open(); }
  /// Deletes the state, once the whole job is done.
  void finish();

 private:
  void load(StateFile::Record&& record, long offset);
  InputError refusal(std::string_view reason) const;
  /// Runs `append` with the file ready for it. A failure is a warning: the render can still succeed.
  void save(const std::function<void()>& append);
  void save_sources();
  /// Empty unless the last were taken at least `interval` ago.
  std::vector<int> take_unsaved_tiles(std::chrono::seconds interval);
  void write_tiles(const std::vector<int>& tiles, const Renderer& renderer, const Film& film);

  mutable std::recursive_mutex mutex_;
  StateFile file_;
  bool on_;
  std::uint64_t settings_hash_;
  Console& console_;

  std::map<std::string, std::filesystem::file_time_type> sources_;  ///< With their age when they were read.
  std::vector<std::string> unsaved_sources_;
  std::map<std::string, std::uint64_t> resumed_sources_;  ///< With their hashes.
  std::map<int, long> frame_offsets_;

  int frame_ = -1;  ///< The one whose tiles end the file.
  std::optional<long> first_tile_offset_;
  std::vector<long> resumed_tile_offsets_;

  std::mutex unsaved_mutex_;  ///< Guards what follows, so that other threads go on while one saves.
  std::vector<int> unsaved_tiles_;
  std::chrono::steady_clock::time_point last_save_;
};

}  // namespace sdl
