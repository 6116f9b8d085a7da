#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/diagnostics/diagnostic.h"
#include "scene/light_files.h"

namespace sdl {

class Evaluator;
class ExpansionObserver;
class Profile;
struct Provenance;
struct Scene;

/// The values behind `clock` and its relatives.
struct Clock {
  bool on = false;
  double value = 0;
  double delta = 0;
  double initial = 0;
  double final = 0;
  int frame = 0;
  int initial_frame = 0;
  int final_frame = 0;
};

/// Parsed files, kept from one reading of a scene to the next while they are unchanged.
class FileCache;
std::shared_ptr<FileCache> make_file_cache();
/// Call it between readings, so that files which are no longer read do not pile up.
void drop_unused_files(std::shared_ptr<FileCache>& cache);
/// Makes a scene that spares the disk find this text in the file.
void stand_in_for_file(FileCache& cache, const std::filesystem::path& path, std::string text);
/// That text, or what the scene has since written there; null if there is neither.
const std::string* find_stand_in(const FileCache& cache, const std::filesystem::path& path);

/// What a scene does with a file.
enum class FileUse {
  Missing,  ///< It looked there, and found the file nowhere.
  Found,    ///< It may only have asked whether the file exists.
  Parsed,   ///< As scene text or for `#read`, through the cache.
  Read,     ///< As an image, a font, a mesh or the like.
  Written,
};

inline bool is_reading(FileUse use) { return use == FileUse::Parsed || use == FileUse::Read; }

struct SceneRequest {
  std::filesystem::path file;
  std::optional<std::string> text;  ///< Stands in for the file's contents.
  std::filesystem::path header;     ///< Included before the scene, unless empty.
  std::vector<std::filesystem::path> library_folders;
  std::filesystem::path output_folder;
  /// Names, and their values as scene text.
  std::vector<std::pair<std::string, std::string>> declares;
  std::optional<double> version;
  int width = 800;
  int height = 600;
  Clock clock;

  bool strict = false;  ///< Warnings are errors.
  /// The scene may write nothing, and read only under its own folder and the library folders.
  bool sandbox = false;
  /// Only looks for errors: what the scene writes stays in the cache, and the scene is not fit to render.
  bool dry_run = false;
  bool writes_to_cache = false;  ///< As in a dry run, but the scene is fit to render.
  std::optional<double> time_limit_seconds;
  const std::atomic<bool>* cancelled = nullptr;
  std::shared_ptr<FileCache> cache;
  Provenance* provenance = nullptr;  ///< Filled in if given; the scene is then left unfinished.
  ExpansionObserver* expansion = nullptr;
  Profile* profile = nullptr;
  LightFile radiosity_file;  ///< Each name that is given replaces the scene's.

  std::function<void(Evaluator&)> on_start;  ///< May declare values, before any text runs.
  std::function<void(const Diagnostic&)> on_warning;
  std::function<void(std::string_view)> on_debug;  ///< The text of `#debug`.
  /// Called for each file that the scene finds.
  std::function<void(const std::filesystem::path&)> on_file;
  /// Called before each use of a file. It may forbid the use by throwing `InputError`.
  std::function<void(const std::filesystem::path&, FileUse)> on_use;

  bool spares_disk() const { return dry_run || writes_to_cache; }
  void announce(const std::filesystem::path& path, FileUse use) const {
    if (on_use) on_use(path, use);
  }
};

/// Runs a scene's text. Throws `SceneError`.
std::shared_ptr<const Scene> interpret(const SceneRequest& request);

}  // namespace sdl
