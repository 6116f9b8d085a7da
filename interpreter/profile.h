#pragma once

#include <chrono>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/activity.h"
#include "interpreter/diagnostics/diagnostic.h"
#include "interpreter/syntax/keywords.h"

namespace sdl {

class Evaluator;
class Reader;
class Sources;

/// Numbers the places in a scene's text, and times the macros, loops and includes among them. It lasts no
/// longer than the request's cache.
class Profile {
 public:
  /// By `SiteNumber`. Each includes all that it calls.
  using Seconds = std::unordered_map<SiteNumber, double>;

  SiteNumber number(const Evaluator& ev, Location at, std::string_view name);
  /// Gives the time since the last call to all that is running.
  void sample(Evaluator& ev);

  const Seconds& reading() const { return reading_; }
  const std::string& name(SiteNumber site) const { return sites_[site - 1].name; }
  SourcePlace place(SiteNumber site) const;

 private:
  struct Site {
    Location at;
    std::string name;
  };

  const Sources* sources_ = nullptr;
  std::vector<Site> sites_;
  std::unordered_map<std::uint64_t, SiteNumber> numbers_;
  Seconds reading_;
  std::chrono::steady_clock::time_point last_sample_ = std::chrono::steady_clock::now();
};

/// Of the block that starts at `at`; 0 unless a profile is being made.
SiteNumber site_number(Reader& in, Location at, Keyword block);

}  // namespace sdl
