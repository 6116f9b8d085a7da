#include "app/checkpoint.h"

#include <fmt/format.h>

#include <utility>

#include "app/tile_bytes.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;
using Kind = StateFile::Kind;

constexpr std::chrono::seconds time_between_saves{1};
constexpr int tile_bits = 32;  ///< A tile record's number holds the frame above the tile.
constexpr std::uint64_t no_hash = 0;

fs::file_time_type age_of(const fs::path& path) {
  std::error_code ignored;
  return fs::last_write_time(path, ignored);
}

std::uint64_t hash_of_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) ? hash_of(read_file(path)) : no_hash;
}

}  // namespace

Checkpoint::Checkpoint(const fs::path& path, std::string_view settings, Console& console)
    : file_(path), on_(!path.empty()), settings_hash_(hash_of(settings)), console_(console) {}

void Checkpoint::resume() {
  if (!on_ || !fs::exists(file_.path())) return;
  try {
    file_.reopen([&](StateFile::Record&& record, long offset) { load(std::move(record), offset); });
  } catch (const std::runtime_error& error) {
    throw refusal(error.what());
  }
  for (const auto& [path, hash] : resumed_sources_) {
    if (hash == no_hash || hash != hash_of_file(path)) throw refusal(fmt::format("'{}' has changed", path));
  }
  console_.say(Stream::Render, fmt::format("Continuing from {}\n", file_.path().string()));
}

void Checkpoint::load(StateFile::Record&& record, long offset) {
  switch (record.kind) {
    case Kind::Settings:
      if (record.number != settings_hash_)
        throw InputError("the scene, the options or sdlrender's version has changed");
      break;
    case Kind::Source: resumed_sources_[record.bytes] = record.number; break;
    case Kind::Frame: frame_offsets_[static_cast<int>(record.number)] = offset; break;
    case Kind::Tile:
      frame_ = static_cast<int>(record.number >> tile_bits);
      if (!first_tile_offset_) first_tile_offset_ = offset;
      resumed_tile_offsets_.push_back(offset);
      break;
    default: throw InputError("it holds an unknown kind of record");
  }
}

InputError Checkpoint::refusal(std::string_view reason) const {
  return InputError(fmt::format("cannot continue from '{}': {}; leave out --continue (+C) to start again",
                                file_.path().string(), reason));
}

bool Checkpoint::has_frame(int frame) const {
  const std::lock_guard lock(mutex_);
  return frame_offsets_.contains(frame);
}

std::string Checkpoint::frame_bytes(int frame) {
  const std::lock_guard lock(mutex_);
  return file_.read_at(frame_offsets_.at(frame)).bytes;
}

void Checkpoint::add_source(const fs::path& path) {
  if (!on_) return;
  const std::lock_guard lock(mutex_);
  const std::string name = fs::absolute(path).lexically_normal().string();
  const fs::file_time_type age = age_of(name);
  const auto [entry, is_new] = sources_.try_emplace(name, age);
  if (is_new ? !resumed_sources_.contains(name) : entry->second != age) unsaved_sources_.push_back(name);
  entry->second = age;
}

std::vector<int> Checkpoint::start_tiles(int frame, const Renderer& renderer, Film& film) {
  const std::lock_guard lock(mutex_);
  std::vector<bool> done(renderer.tile_count());
  if (frame == frame_ && !resumed_tile_offsets_.empty()) {
    if (!unsaved_sources_.empty())
      throw refusal(fmt::format("the scene has changed, and now reads '{}'", unsaved_sources_[0]));
    for (const long offset : resumed_tile_offsets_) {
      const StateFile::Record record = file_.read_at(offset);
      const auto tile = static_cast<std::uint32_t>(record.number);
      if (tile >= done.size()) throw refusal("it holds a tile outside the picture");
      unpack_tile(record.bytes, renderer.tile(static_cast<int>(tile)), film);
      done[tile] = true;
    }
  } else if (first_tile_offset_) {
    file_.cut_at(*std::exchange(first_tile_offset_, std::nullopt));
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

void Checkpoint::write_tiles(const std::vector<int>& tiles, const Renderer& renderer, const Film& film) {
  if (tiles.empty()) return;
  const std::lock_guard lock(mutex_);
  save([&] {
    if (!first_tile_offset_) first_tile_offset_ = file_.end();
    for (const int tile : tiles) {
      file_.append({Kind::Tile, static_cast<std::uint64_t>(frame_) << tile_bits | tile,
                    pack_tile(film, renderer.tile(tile))});
    }
  });
}

void Checkpoint::add_frame(int frame, std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  if (first_tile_offset_) file_.cut_at(*std::exchange(first_tile_offset_, std::nullopt));
  resumed_tile_offsets_.clear();
  save([&] { file_.append({Kind::Frame, static_cast<std::uint64_t>(frame), std::string(bytes)}); });
}

void Checkpoint::save(const std::function<void()>& append) {
  if (!on_) return;
  try {
    if (!file_.is_open()) file_.create({Kind::Settings, settings_hash_});
    save_sources();
    append();
  } catch (const InputError& error) {
    on_ = false;
    console_.warn(fmt::format("{}; work from here on cannot be continued", error.what()));
  }
}

void Checkpoint::save_sources() {
  for (const std::string& name : std::exchange(unsaved_sources_, {})) {
    // Hashing waits until now to spare short renders, so a file may no longer be what the scene read.
    const std::uint64_t hash = hash_of_file(name);
    file_.append({Kind::Source, age_of(name) == sources_.at(name) ? hash : no_hash, name});
  }
}

void Checkpoint::finish() {
  if (!file_.path().empty()) file_.remove();
}

}  // namespace sdl
