#include "interpreter/evaluator/extensions.h"

#include <cctype>

#include "interpreter/evaluator/evaluator.h"
#include "io/files.h"

namespace sdl {

std::string with_extension(Evaluator& ev, const std::string& name, Location at,
                           const std::vector<std::string>& extensions) {
  std::vector<std::string> names;
  for (std::string extension : extensions) {
    if (has_extension(name, extension.c_str())) return name;
    names.push_back(name + extension);
    for (char& letter : extension) letter = static_cast<char>(std::toupper(letter));
    names.push_back(name + extension);
  }
  names.push_back(name);

  const std::filesystem::path asking_file = at.file == 0 ? "" : ev.files.sources.path(at.file);
  for (const std::string& candidate : names) {
    for (const std::filesystem::path& folder : ev.folders.searched(asking_file)) {
      const std::filesystem::path path = folder / candidate;
      if (ev.files.stand_in_for(path) != nullptr || ev.folders.offers(path)) return candidate;
    }
  }
  for (const std::string& candidate : names) {
    if (find_built_in_include(candidate) != nullptr || ev.folders.find(candidate, asking_file))
      return candidate;
  }
  for (const std::string& candidate : names) {
    if (comes_with_povray(candidate)) return candidate;  // The error will name its package.
    for (const std::filesystem::path& folder : ev.folders.searched(asking_file))
      ev.request.announce(folder / candidate, FileUse::Missing);
  }
  return name;
}

}  // namespace sdl
