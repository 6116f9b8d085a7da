#include "app/footprint.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/state_file.h"
#include "app/team.h"

namespace sdl {

namespace fs = std::filesystem;

std::uint64_t FileHashes::of(const fs::path& path) {
  // A small file can be rewritten faster than its time stamp tells.
  constexpr std::uintmax_t least_remembered = 1 << 20;
  std::error_code error;
  const Stamp stamp{fs::last_write_time(path, error), fs::file_size(path, error)};
  if (error || stamp.second < least_remembered) return hash_of_file(path);
  const std::lock_guard lock(mutex_);
  auto& known = known_[path];
  if (known.first != stamp) known = {stamp, hash_of_file(path)};
  return known.second;
}

Footprint::Footprint(std::string_view bytes) {
  const std::vector<std::string> parts = parts_of(bytes);
  for (std::size_t i = 0; i + 2 < parts.size(); i += 3)
    steps_.push_back({parts[i], static_cast<FileUse>(std::stoi(parts[i + 1])), std::stoull(parts[i + 2])});
}

void Footprint::add(const fs::path& path, FileUse use, FileHashes& hashes, const std::string* stand_in) {
  if (use == FileUse::Written) {
    has_written_ = true;
    since_last_write_.clear();
  } else if (since_last_write_.emplace(path, use).second) {
    steps_.push_back({path, use,
                      !is_reading(use)      ? 0
                      : stand_in != nullptr ? hash_of(*stand_in)
                                            : hashes.of(path)});
  }
}

std::string Footprint::packed() const {
  std::vector<std::string> parts;
  for (const auto& [path, use, hash] : steps_)
    parts.insert(parts.end(), {path.string(), std::to_string(static_cast<int>(use)), std::to_string(hash)});
  return joined(parts);
}

std::string Footprint::digest() const {
  std::string text;
  for (const Step& step : steps_) {
    if (step.use != FileUse::Missing) text += fmt::format("{} ", step.hash);
  }
  return std::to_string(hash_of(text));
}

bool Footprint::is_current(FileHashes& hashes) const {
  return std::all_of(steps_.begin(), steps_.end(), [&](const Step& step) {
    std::error_code ignored;
    return is_reading(step.use) ? hashes.of(step.path) == step.hash
                                : fs::is_regular_file(step.path, ignored) == (step.use == FileUse::Found);
  });
}

}  // namespace sdl
