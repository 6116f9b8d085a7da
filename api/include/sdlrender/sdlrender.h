#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

/// sdlrender as a library. Faults in a scene come back as values; nothing is printed.
namespace sdlrender {

struct Diagnostic {
  enum class Severity { Warning, Error };

  Severity severity = Severity::Error;
  std::string file;  ///< Empty if the message concerns no file.
  int line = 0;      ///< From 1, like the column; 0 if there is none.
  int column = 0;
  std::string message;
  std::string
      text;  ///< As the program prints it: with the source line, a caret and the macro calls that led there.
};

struct LoadOptions {
  int width = 800;  ///< Of the picture. A scene can read these two, so they are fixed when it is loaded.
  int height = 600;
  std::map<std::string, std::string> declares;  ///< Names, and their values as scene text.
  std::vector<std::filesystem::path> library_folders;
  std::optional<double> clock;
  bool strict = false;  ///< Warnings are errors.
  std::optional<double> time_limit_seconds;
  int threads = 0;                            ///< 0 for one per core.
  const std::atomic<bool>* cancel = nullptr;  ///< Set it from any thread to end loading with an error.
  /// The scene may write nothing, and read only under its own folder and the library folders.
  bool sandbox = false;
};

struct RenderOptions {
  enum class Integrator { FromScene, Classic, Path };

  std::optional<float> antialias_threshold;  ///< As `+A`, for which 0.3 is usual.
  bool alpha = false;                        ///< As `+UA`: where nothing is seen, the picture is transparent.
  Integrator integrator = Integrator::FromScene;
  std::optional<int> samples;  ///< Per pixel, for the path tracer.
  int threads = 0;             ///< 0 for one per core.
  /// Gets the share done, from 0 to 1. Calls come from any thread, but never two at once.
  std::function<void(double)> on_progress;
  const std::atomic<bool>* cancel = nullptr;  ///< Set it from any thread to end rendering.
};

/// Four values to a pixel, top row first.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> srgb;  ///< As in a PNG file: sRGB, not multiplied by alpha.
  std::vector<float> linear;       ///< As in an EXR file: unclamped light, multiplied by alpha.

  /// The bytes of a PNG file.
  std::string png() const;
};

/// A loaded scene, or the reasons why there is none. Copies share the scene, which never changes, so several
/// threads may render it at once.
class Scene {
 public:
  static Scene from_file(const std::filesystem::path& path, const LoadOptions& options = {});
  /// `name` appears in diagnostics, and its extension and folder count as a file's would.
  static Scene from_text(std::string text, const LoadOptions& options = {},
                         const std::filesystem::path& name = "scene.sdl");

  /// Whether it loaded. If not, the last diagnostic is the error.
  explicit operator bool() const;
  const std::vector<Diagnostic>& diagnostics() const;
  /// What the scene printed with `#debug`.
  const std::string& debug_text() const;

  /// Nothing if the scene did not load or the render was cancelled.
  std::optional<Picture> render(const RenderOptions& options = {}) const;

 private:
  struct State;
  Scene(const std::filesystem::path& path, std::optional<std::string> text, const LoadOptions& options);

  std::shared_ptr<const State> state_;
};

}  // namespace sdlrender
