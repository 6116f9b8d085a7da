#include "interpreter/evaluator/folders.h"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "core/error.h"
#include "interpreter/interpret.h"
#include "io/files.h"

namespace sdl {
namespace {

namespace fs = std::filesystem;

constexpr const char* usual_povray_includes =
    "/usr/local/share/povray-3.7/include:/usr/share/povray-3.7/include";

/// Adds the folders, parted by colons, of an environment variable.
void add_listed_folders(std::vector<fs::path>& folders, const char* variable, const char* if_unset) {
  const char* const value = std::getenv(variable);
  std::istringstream list(value != nullptr ? value : if_unset);
  for (std::string folder; std::getline(list, folder, ':');) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
}

/// Devices and pipes are not files for a scene: reading one might never end.
bool is_file(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

/// `folder / name`, with the name as the folder spells it.
fs::path entry_ignoring_case(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (!fs::exists(folder / name, error)) {
    for (fs::directory_iterator entry(folder / ".", error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path found = entry->path().filename();
      if (strcasecmp(found.c_str(), name.c_str()) == 0) return folder / found;
    }
  }
  return folder / name;
}

fs::path as_windows_finds(fs::path folder, std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  for (const fs::path& part : fs::path(name)) folder = entry_ignoring_case(folder, part);
  return folder;
}

}  // namespace

Folders::Folders(const SceneRequest& request)
    : scene_folder_(request.file.parent_path()),
      output_folder_(request.output_folder),
      libraries_(request.library_folders) {
  add_listed_folders(libraries_, "SDLRENDER_PATH", "");
  add_listed_folders(libraries_, "SDLRENDER_POVRAY_INCLUDES", usual_povray_includes);
  if (!request.sandbox) return;
  sandbox_ = libraries_;
  // Text that comes from no folder has no claim to the working directory.
  if (!request.text || !scene_folder_.empty()) sandbox_->push_back(scene_folder_);
}

bool Folders::offers(const fs::path& path) const { return is_file(path) && allows_reading(path); }

bool Folders::allows_reading(const fs::path& path) const {
  if (!sandbox_) return true;
  std::error_code error;
  const fs::path real_path = fs::canonical(path, error);
  return !error && std::any_of(sandbox_->begin(), sandbox_->end(),
                               [&](const fs::path& folder) { return lies_under(real_path, folder); });
}

std::vector<fs::path> Folders::searched(const fs::path& asking_file) const {
  std::vector<fs::path> folders(1);
  for (const fs::path& folder : {scene_folder_, asking_file.parent_path()}) {
    if (std::find(folders.begin(), folders.end(), folder) == folders.end()) folders.push_back(folder);
  }
  folders.insert(folders.end(), libraries_.begin(), libraries_.end());
  return folders;
}

std::optional<Folders::Found> Folders::find(const std::string& name, const fs::path& asking_file) const {
  const std::vector<fs::path> folders = searched(asking_file);
  for (const fs::path& folder : folders) {
    if (offers(folder / name)) return Found{folder / name};
  }
  for (const fs::path& folder : folders) {
    const fs::path path = as_windows_finds(folder, name);
    if (offers(path)) return Found{path, true};
  }
  return std::nullopt;
}

fs::path Folders::writable(const std::string& name) const {
  if (sandbox_) throw InputError(fmt::format("cannot write '{}': the sandbox forbids writing", name));
  const fs::path named = fs::path(".") / name;
  std::error_code error;
  const bool is_new = !fs::exists(fs::symlink_status(named, error));
  fs::path path =
      is_new ? fs::canonical(named.parent_path(), error) / named.filename() : fs::canonical(named, error);
  if (error) throw InputError(fmt::format("cannot write '{}': {}", name, error.message()));
  if (!lies_under(path, "") && !lies_under(path, scene_folder_) && !lies_under(path, output_folder_)) {
    throw InputError(fmt::format(
        "cannot write '{}': a scene may write only under its own folder, the working directory and the "
        "output folder",
        name));
  }
  if (!is_new && !is_file(path)) {
    throw InputError(fmt::format("cannot write '{}': it is not an ordinary file", name));
  }
  return path;
}

}  // namespace sdl
