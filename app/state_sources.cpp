#include "app/state_sources.h"

#include <fmt/format.h>

#include <utility>

#include "library/built_in.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t no_hash = 0;

fs::path full_name(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

fs::file_time_type age_of(const fs::path& path) {
  std::error_code ignored;
  return fs::last_write_time(path, ignored);
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// Whether or not POV-Ray's own copy is installed, the scene gets the same values.
bool is_also_built_in(const fs::path& name) {
  return name.parent_path().string().ends_with("/share/povray-3.7/include") &&
         find_built_in_include(name.filename().string()) != nullptr;
}

}  // namespace

StateSources::StateSources(const fs::path& scene) : scene_(full_name(scene)) {}

void StateSources::add(const fs::path& path) {
  const fs::path name = full_name(path);
  if (is_also_built_in(name) || written_.contains(name)) return;
  const fs::file_time_type age = age_of(name);
  const auto [entry, is_new] = sources_.try_emplace(name, Source{age});
  if (is_new ? !loaded_hashes_.contains(name) : entry->second.age != age) {
    entry->second = {age};
    unsaved_.emplace_back(StateFile::Kind::Source, name);
  }
}

void StateSources::add_written(const fs::path& path) {
  if (written_.insert(full_name(path)).second)
    unsaved_.emplace_back(StateFile::Kind::Written, full_name(path));
}

std::uint64_t StateSources::hash_as_read(const fs::path& name) {
  Source& source = sources_.at(name);
  if (!source.hash) {
    const std::uint64_t hash = hash_of_file(name);
    source.hash = age_of(name) == source.age ? hash : no_hash;
  }
  return *source.hash;
}

void StateSources::save_new(StateFile& file) {
  if (!std::exchange(home_is_saved_, true)) file.append({StateFile::Kind::Home, 0, scene_.parent_path()});
  for (const auto& [kind, name] : std::exchange(unsaved_, {}))
    file.append({kind, kind == StateFile::Kind::Source ? hash_as_read(name) : no_hash, name});
}

void StateSources::save_all(StateFile& file) {
  home_is_saved_ = false;
  unsaved_.clear();
  for (const auto& entry : sources_) unsaved_.emplace_back(StateFile::Kind::Source, entry.first);
  for (const fs::path& name : written_) unsaved_.emplace_back(StateFile::Kind::Written, name);
  save_new(file);
}

fs::path StateSources::place_today(const fs::path& loaded_name) const {
  const fs::path moved =
      (scene_.parent_path() / loaded_name.lexically_relative(*loaded_home_)).lexically_normal();
  return is_there(moved) || !is_there(loaded_name) ? moved : loaded_name;
}

void StateSources::load(const StateFile::Record& record) {
  const fs::path name = record.bytes;
  if (record.kind == StateFile::Kind::Home) {
    loaded_home_ = name;
    return;
  }
  // Without that record the scene comes first, unless it came from standard input.
  if (!loaded_home_) loaded_home_ = (name.filename() == scene_.filename() ? name : scene_).parent_path();
  if (record.kind == StateFile::Kind::Written) {
    written_.insert(place_today(name));
  } else if (!is_also_built_in(name)) {
    loaded_names_.push_back(name);
    loaded_hashes_[place_today(name)] = record.number;
  }
}

std::optional<std::string> StateSources::change_before_reading() {
  for (const fs::path& name : written_) {
    std::error_code ignored;
    std::erase_if(loaded_hashes_, [&](const auto& source) {
      return source.first == name ||
             (source.first.filename() == name.filename() && fs::equivalent(source.first, name, ignored));
    });
  }
  for (const auto& [name, hash] : loaded_hashes_) {
    if (hash != no_hash && !is_there(name)) {
      lost_.insert(name);
    } else if (hash == no_hash || hash != hash_of_file(name)) {
      return fmt::format("'{}' has changed", name.string());
    }
  }
  return std::nullopt;
}

std::optional<std::string> StateSources::change_after_reading(bool allows_new_files) {
  for (const auto& entry : sources_) {
    const fs::path& name = entry.first;
    if (written_.contains(name) || (loaded_hashes_.contains(name) && !lost_.contains(name))) continue;
    bool has_namesake = false;
    bool has_match = false;
    for (const auto& [other, hash] : loaded_hashes_) {
      if (other.filename() != name.filename()) continue;
      has_namesake = true;
      if (hash != hash_as_read(name)) continue;
      has_match = true;
      lost_.erase(other);
    }
    if (has_match || allows_new_files) continue;
    return has_namesake ? fmt::format("'{}' has changed", name.string())
                        : fmt::format("the scene has changed, and now reads '{}'", name.string());
  }
  if (lost_.empty()) return std::nullopt;
  return fmt::format("'{}' has changed or gone", lost_.begin()->string());
}

}  // namespace sdl
