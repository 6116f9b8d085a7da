#include "app/checkpoint.h"

#include <fmt/format.h>

#include <utility>

#include "app/options/table.h"
#include "app/tile_bytes.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;
using Kind = StateFile::Kind;

constexpr std::chrono::seconds time_between_saves{1};
constexpr int tile_bits = 32;  ///< A tile record's number holds the frame above the tile.
/// Passes are saved whole each time, so a larger picture waits longer.
constexpr double saved_bytes_per_second = 5e6;
/// Left on the disk for logs and for what the scene writes.
constexpr std::uintmax_t spare_room = 256 << 10;

std::uintmax_t pixel_count(const PixelRect& area) { return std::uintmax_t{1} * area.width() * area.height(); }

}  // namespace

Checkpoint::Checkpoint(const fs::path& path, const Options& options,
                       const std::optional<std::string>& scene_text, Console& console)
    : options_(options),
      scene_text_(scene_text),
      console_(console),
      file_(path),
      on_(!path.empty()),
      sources_(options.scene.empty() ? "-" : options.scene) {}

void Checkpoint::resume() {
  if (!on_ || !fs::exists(file_.path())) {
    trusts_frame_files_ = true;
    return;
  }
  try {
    file_.reopen([&](StateFile::Record&& record, long offset) { load(std::move(record), offset); });
  } catch (const std::runtime_error& error) {
    throw refusal(error.what());
  }
  if (!has_our_settings()) throw refusal("the scene or the options have changed");
  if (const auto change = sources_.change_before_reading()) throw refusal(*change);
  sources_are_unchecked_ = true;
  console_.say(Stream::Render, fmt::format("Continuing from {}\n", file_.path().string()));
}

void Checkpoint::load(StateFile::Record&& record, long offset) {
  switch (record.kind) {
    case Kind::Settings: loaded_settings_ = record.number; break;
    case Kind::Source:
    case Kind::Home:
    case Kind::Written: sources_.load(record); break;
    case Kind::FoundFrames: trusts_frame_files_ = true; break;
    case Kind::Frame: frame_offsets_[static_cast<int>(record.number)] = offset; break;
    case Kind::Tile:
    case Kind::Passes:
      frame_ = static_cast<int>(record.number >> tile_bits);
      if (!first_tile_offset_) first_tile_offset_ = offset;
      resumed_tile_offsets_.push_back(offset);
      break;
    default: throw InputError("it holds an unknown kind of record");
  }
}

std::uint64_t Checkpoint::settings_hash(const Options& options) const {
  return hash_of(picture_settings(options) + scene_text_.value_or(""));
}

bool Checkpoint::has_our_settings() const {
  if (loaded_settings_ == settings_hash(options_)) return true;
  // The settings include the header's path, which may have moved with the scene.
  Options earlier = options_;
  for (const fs::path& name : sources_.loaded_names()) {
    if (name.filename() != options_.header.filename()) continue;
    earlier.header = name;
    if (loaded_settings_ == settings_hash(earlier)) return true;
  }
  return false;
}

InputError Checkpoint::refusal(std::string_view reason) const {
  return InputError(fmt::format("cannot continue from '{}': {}; leave out --continue (+C) to start again",
                                file_.path().string(), reason));
}

bool Checkpoint::has_frame(int frame) const {
  const std::lock_guard lock(mutex_);
  return frame_offsets_.contains(frame);
}

bool Checkpoint::has_frames_from(int frame) const {
  const std::lock_guard lock(mutex_);
  return frame_offsets_.lower_bound(frame) != frame_offsets_.end();
}

bool Checkpoint::may_pass_state() const {
  const std::lock_guard lock(mutex_);
  return trusts_frame_files_ || sources_.has_written();
}

std::string Checkpoint::frame_bytes(int frame) {
  const std::lock_guard lock(mutex_);
  return file_.read_at(frame_offsets_.at(frame)).bytes;
}

void Checkpoint::add_source(const fs::path& path) {
  const std::lock_guard lock(mutex_);
  if (on_) sources_.add(path);
}

void Checkpoint::add_written_file(const fs::path& path) {
  const std::lock_guard lock(mutex_);
  if (on_) sources_.add_written(path);
}

void Checkpoint::check_sources(int frame) {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(sources_are_unchecked_, false)) return;
  if (const auto change = sources_.change_after_reading(frame != frame_)) throw refusal(*change);
}

std::vector<int> Checkpoint::start_tiles(int frame, const Renderer& renderer, Film& film) {
  const std::lock_guard lock(mutex_);
  std::vector<bool> done(renderer.tile_count());
  if (frame != frame_) drop_tiles();
  for (const long offset : resumed_tile_offsets_) {
    try {
      const StateFile::Record record = file_.read_at(offset);
      const auto tile = static_cast<std::uint32_t>(record.number);
      if (tile >= done.size()) throw InputError("it holds a tile outside the picture");
      done[tile] = record.kind == Kind::Tile;
      if (done[tile]) {
        unpack_tile(record.bytes, renderer.tile(static_cast<int>(tile)), film);
      } else {
        renderer.unpack_passes(record.bytes, static_cast<int>(tile), film);
      }
    } catch (const InputError& error) {
      throw refusal(error.what());
    }
  }
  frame_ = frame;
  resumed_tile_offsets_.clear();
  take_unsaved_tiles({});  // They belong to the frame before.
  std::vector<int> left;
  for (int tile = 0; tile < renderer.tile_count(); ++tile) {
    if (!done[tile]) left.push_back(tile);
  }
  return left;
}

void Checkpoint::add_tile(int tile) {
  const std::lock_guard lock(unsaved_mutex_);
  unsaved_tiles_.push_back(tile);
}

void Checkpoint::save_tiles_if_due(const Renderer& renderer, const Film& film) {
  write_tiles(take_unsaved_tiles(time_between_saves), renderer, film);
}

void Checkpoint::save_tiles(const Renderer& renderer, const Film& film) {
  write_tiles(take_unsaved_tiles({}), renderer, film);
}

std::vector<int> Checkpoint::take_unsaved_tiles(std::chrono::seconds interval) {
  const std::lock_guard lock(unsaved_mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now - last_save_ < interval) return {};
  last_save_ = now;
  return std::exchange(unsaved_tiles_, {});
}

std::uint64_t Checkpoint::record_number(int tile) const {
  return static_cast<std::uint64_t>(frame_) << tile_bits | tile;
}

void Checkpoint::write_tiles(const std::vector<int>& tiles, const Renderer& renderer, const Film& film) {
  if (tiles.empty()) return;
  const std::lock_guard lock(mutex_);
  std::uintmax_t bytes = 0;
  for (const int tile : tiles) bytes += pixel_count(renderer.tile(tile)) * sizeof(Pixel);
  add_records(bytes, [&] {
    if (!first_tile_offset_) first_tile_offset_ = file_.end();
    for (const int tile : tiles)
      file_.append({Kind::Tile, record_number(tile), pack_tile(film, renderer.tile(tile))});
  });
}

void Checkpoint::drop_tiles() {
  if (first_tile_offset_) file_.cut_at(*std::exchange(first_tile_offset_, std::nullopt));
  resumed_tile_offsets_.clear();
}

void Checkpoint::save_passes_if_due(const Renderer& renderer) {
  const std::chrono::duration<double> writing(
      static_cast<double>(pixel_count(options_.render.rendered_region()) * Renderer::packed_bytes_per_pixel) /
      saved_bytes_per_second);
  if (std::chrono::steady_clock::now() - last_save_ >= time_between_saves + writing) save_passes(renderer);
}

void Checkpoint::save_passes(const Renderer& renderer) {
  const std::lock_guard lock(mutex_);
  try_writing(pixel_count(options_.render.rendered_region()) * Renderer::packed_bytes_per_pixel, [&] {
    create([&](StateFile& file) {
      for (int tile = 0; tile < renderer.tile_count(); ++tile) {
        std::string passes = renderer.packed_passes(tile);
        if (!passes.empty()) file.append({Kind::Passes, record_number(tile), std::move(passes)});
      }
    });
    first_tile_offset_.reset();
  });
  last_save_ = std::chrono::steady_clock::now();
}

void Checkpoint::add_frame(int frame, std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  drop_tiles();
  add_records(bytes.size(), [&] {
    file_.append({Kind::Frame, static_cast<std::uint64_t>(frame), std::string(bytes)});
  });
}

void Checkpoint::create(const std::function<void(StateFile&)>& fill) {
  file_.create({Kind::Settings, settings_hash(options_)}, [&](StateFile& file) {
    // One frame that has a file may be a rough picture, which this state is to finish.
    if (trusts_frame_files_ && !fill) file.append({Kind::FoundFrames});
    sources_.save_all(file);
    if (fill) fill(file);
  });
}

void Checkpoint::add_records(std::uintmax_t bytes, const std::function<void()>& append) {
  try_writing(bytes, [&] {
    if (!file_.is_open()) create({});
    sources_.save_new(file_);
    append();
  });
}

void Checkpoint::try_writing(std::uintmax_t bytes, const std::function<void()>& write) {
  if (!on_) return;
  try {
    if (room_beside(file_.path()) < bytes + spare_room)
      throw InputError(fmt::format("the disk has too little room for '{}'", file_.path().string()));
    has_failed_to_write_ = true;
    write();
    has_failed_to_write_ = false;
  } catch (const InputError& error) {
    on_ = false;
    console_.warn(fmt::format("{}; work from here on cannot be continued", error.what()));
  }
}

void Checkpoint::make_room(std::uintmax_t bytes) {
  const std::lock_guard lock(mutex_);
  std::error_code error;
  const std::uintmax_t taken = std::filesystem::file_size(file_.path(), error);
  if (error) return;
  const std::uintmax_t room = room_beside(file_.path());
  // A quota shows only when a write fails.
  const bool is_short = has_failed_to_write_ || room < bytes + spare_room / 2;
  if (!is_short || room + taken < bytes || file_.is_foreign()) return;
  file_.remove();
  first_tile_offset_.reset();
  resumed_tile_offsets_.clear();
  if (std::exchange(on_, false))
    console_.warn(
        fmt::format("'{}' is deleted to make room; this run cannot be continued", file_.path().string()));
}

void Checkpoint::finish() {
  if (!file_.path().empty()) file_.remove();
}

}  // namespace sdl
