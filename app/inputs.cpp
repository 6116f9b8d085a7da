#include "app/inputs.h"

#include <fmt/format.h>
#include <sys/stat.h>

namespace sdl {

namespace fs = std::filesystem;

std::optional<Inputs::DeviceAndNode> Inputs::identify(const fs::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return DeviceAndNode(status.st_dev, status.st_ino);
}

void Inputs::add(const fs::path& file) {
  if (const auto identity = identify(file)) names_[*identity] = file;
}

std::optional<fs::path> Inputs::find(const fs::path& file) const {
  const auto identity = identify(file);
  const auto known = identity ? names_.find(*identity) : names_.end();
  // A deleted file's number may have gone to another.
  if (known == names_.end() || identify(known->second) != identity) return std::nullopt;
  return known->second;
}

void Inputs::spare(const fs::path& output, std::string_view kind) const {
  if (const auto input = find(output)) throw refusal_to_replace(*input, output, kind);
}

InputError refusal_to_replace(const fs::path& input, const fs::path& output, std::string_view kind) {
  return InputError(
      fmt::format("the {} '{}' would replace '{}', which this run reads; give one of them another name", kind,
                  output.string(), input.string()));
}

}  // namespace sdl
