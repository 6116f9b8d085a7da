#include "preview/watcher.h"

#include <sys/stat.h>

#include <algorithm>
#include <thread>

namespace sdl::preview {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Editors empty or remove a file before they write it, and may write it in pieces.
Stamp settled(const fs::path& path, Stamp seen) {
  constexpr int most_looks = 40;
  for (int look = 0; look < most_looks; ++look) {
    std::this_thread::sleep_for(8ms);
    const Stamp now = Stamp::of(path);
    if (now == seen && now.size > 0) break;
    seen = now;
  }
  return seen;
}

}  // namespace

fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return path.empty() ? path : fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

Stamp Stamp::of(const fs::path& path) {
  struct stat facts {};
  if (stat(path.c_str(), &facts) != 0) return {};
  return {facts.st_ino, facts.st_size, facts.st_ctim.tv_sec * 1'000'000'000 + facts.st_ctim.tv_nsec};
}

void Watcher::clear() {
  const std::scoped_lock lock(mutex_);
  stamps_.clear();
  ignored_.clear();
}

void Watcher::add(const fs::path& path) {
  const std::scoped_lock lock(mutex_);
  if (stamps_.contains(path) || (!ignored_.empty() && ignored_.contains(real_path(path)))) return;
  stamps_[path] = Stamp::of(path);
}

void Watcher::ignore(const fs::path& path) {
  const fs::path real = real_path(path);
  const std::scoped_lock lock(mutex_);
  if (!ignored_.insert(real).second) return;
  std::erase_if(stamps_, [&](const auto& entry) { return real_path(entry.first) == real; });
}

bool Watcher::wait_for_change() {
  const auto start = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  const Stamps known = stamps_;
  lock.unlock();

  for (const auto& [path, stamp] : known) {
    const Stamp now = Stamp::of(path);
    if (now == stamp) continue;
    const Stamp last = settled(path, now);
    lock.lock();
    // A reading that has begun meanwhile may have seen the change already.
    const auto entry = stamps_.find(path);
    if (entry == stamps_.end() || entry->second == last) return false;
    stamps_.clear();
    return true;
  }
  // With thousands of files, looking takes no more than a tenth of one core.
  const std::chrono::nanoseconds spent = std::chrono::steady_clock::now() - start;
  std::this_thread::sleep_for(std::clamp<std::chrono::nanoseconds>(9 * spent, 20ms, 500ms));
  return false;
}

}  // namespace sdl::preview
