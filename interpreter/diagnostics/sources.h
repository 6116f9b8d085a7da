#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "interpreter/diagnostics/diagnostic.h"
#include "interpreter/diagnostics/location.h"

namespace sdl {

/// The text of every file read, kept for messages.
class Sources {
 public:
  Sources();
  ~Sources();

  /// Each returns a new file number. `load` throws `InputError`.
  std::uint32_t load(const std::filesystem::path& path, std::string shown_name);
  std::uint32_t add(std::string text, std::string shown_name, std::filesystem::path path = {});

  /// Files are numbered from 1 to this.
  std::uint32_t last_file() const;
  /// A zero byte follows the text.
  std::string_view text(std::uint32_t file) const;
  const std::string& name(std::uint32_t file) const;
  /// Empty for text that came from no file.
  const std::filesystem::path& path(std::uint32_t file) const;
  SourcePlace place(Location location) const;
  /// About how much memory they all take.
  std::size_t bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sdl
