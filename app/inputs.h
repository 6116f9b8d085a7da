#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

#include "core/error.h"

namespace sdl {

/// The files that a run has read, under whatever names, so that it writes over none of them.
class Inputs {
 public:
  void add(const std::filesystem::path& file);
  /// The name under which this file was read, if it was.
  std::optional<std::filesystem::path> find(const std::filesystem::path& file) const;
  /// Throws `InputError` if `output` is one of them. `kind` is as in "picture".
  void spare(const std::filesystem::path& output, std::string_view kind) const;

 private:
  using DeviceAndNode = std::pair<std::uint64_t, std::uint64_t>;
  static std::optional<DeviceAndNode> identify(const std::filesystem::path& file);

  std::map<DeviceAndNode, std::filesystem::path> names_;
};

InputError refusal_to_replace(const std::filesystem::path& input, const std::filesystem::path& output,
                              std::string_view kind);

}  // namespace sdl
