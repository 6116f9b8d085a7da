#include "app/options/options.h"

namespace sdl {

std::vector<std::filesystem::path> named_inputs(const Options& options) {
  std::vector<std::filesystem::path> files = options.ini_files;
  files.push_back(options.scene == "-" ? "/dev/stdin" : options.scene);
  if (!options.header.empty()) files.push_back(options.header);
  return files;
}

}  // namespace sdl
