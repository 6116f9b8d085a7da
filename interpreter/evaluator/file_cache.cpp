#include "interpreter/evaluator/file_cache.h"

#include <utility>

#include "interpreter/interpret.h"

namespace sdl {

namespace fs = std::filesystem;

std::shared_ptr<FileCache> make_file_cache() { return std::make_shared<FileCache>(); }

// Tapes share their words and number their texts, so they all go together. Parsing the useful ones again
// costs less than the stale ones did.
void drop_unused_files(std::shared_ptr<FileCache>& cache) {
  if (cache->is_mostly_stale()) cache = make_file_cache();
}

void stand_in_for_file(FileCache& cache, const fs::path& path, std::string text) {
  cache.stand_in(path, std::make_shared<const std::string>(std::move(text)));
}

const std::string* find_stand_in(const FileCache& cache, const fs::path& path) {
  return cache.stand_in_for(path);
}

void TapeFeed::read_on() {
  tape = rest->next();
  if (rest->finished()) rest.reset();
}

fs::path identity_of(const fs::path& path) {
  std::error_code error;
  const fs::path real_path = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : real_path;
}

TapeFeed FileCache::open(const fs::path& path) {
  if (stand_in_for(path) != nullptr) {
    StandIn& stand_in = stand_ins_[identity_of(path)];
    if (stand_in.tape) return {stand_in.tape};
    TapeFeed feed = start(sources.add(*stand_in.text, path.string(), path));
    if (!feed.rest) stand_in.tape = feed.tape;
    return feed;
  }
  std::error_code error;
  const fs::path real_path = fs::canonical(path, error);
  const fs::file_time_type changed = fs::last_write_time(real_path, error);
  const std::uintmax_t size = fs::file_size(real_path, error);
  const auto known = entries_.find(real_path);
  if (known != entries_.end() && known->second.changed == changed && known->second.size == size) {
    known->second.is_used = true;
    return {known->second.tape};
  }
  TapeFeed feed = start(sources.load(path, path.string()));
  if (!error && !feed.rest) entries_[real_path] = {feed.tape, changed, size};
  return feed;
}

TapeFeed FileCache::open(const BuiltInInclude& include) {
  std::shared_ptr<const Tape>& tape = built_in_[&include];
  if (!tape) tape = open_text(std::string(include.text), "<built-in>/" + std::string(include.name)).tape;
  return {tape};
}

TapeFeed FileCache::open_text(std::string text, std::string shown_name) {
  return start(sources.add(std::move(text), std::move(shown_name)));
}

void FileCache::forget(const fs::path& path) {
  std::error_code error;
  entries_.erase(fs::canonical(path, error));
}

void FileCache::stand_in(const fs::path& path, std::shared_ptr<const std::string> text) {
  stand_ins_[identity_of(path)] = {std::move(text)};
}

const std::string* FileCache::stand_in_for(const fs::path& path) const {
  const auto found = stand_ins_.empty() ? stand_ins_.end() : stand_ins_.find(identity_of(path));
  return found != stand_ins_.end() ? found->second.text.get() : nullptr;
}

bool FileCache::is_mostly_stale() {
  constexpr std::size_t too_little_to_matter = std::size_t{1} << 20;
  std::size_t useful = 0;
  for (auto& [path, entry] : entries_) {
    if (std::exchange(entry.is_used, false)) useful += entry.size;
  }
  return sources.bytes() > 2 * useful + too_little_to_matter;
}

TapeFeed FileCache::start(std::uint32_t file) {
  TapeFeed feed{nullptr, std::make_unique<TapeReader>(sources, file, symbols)};
  feed.read_on();
  return feed;
}

}  // namespace sdl
