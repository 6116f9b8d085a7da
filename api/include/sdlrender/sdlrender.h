#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "data.h"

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

/// Something that was asked for cannot be done: a file cannot be written, or the denoiser or the device is
/// missing. An option that is out of range throws `std::invalid_argument`.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// One of the frames of an animation, as with `--frames`.
struct Frame {
  int number = 1;  ///< From 1.
  int count = 1;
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
  std::map<std::string, data::Value> values;  ///< Declared like `declares`, but never read as text.
  std::filesystem::path header;               ///< Included before the scene, unless empty.
  std::optional<double> version;              ///< The `#version` to start with.
  std::optional<Frame> frame;                 ///< Unless `clock` is set, that then runs from 0 to 1.
};

/// Pixels counted from 0 at the top left; `right` and `bottom` are just outside.
struct Region {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

struct RenderOptions {
  enum class Integrator { FromScene, Classic, Path };
  enum class ToneMap { Clip, Reinhard, Aces, Neutral };
  enum class Device { Cpu, Cuda };

  std::optional<float> antialias_threshold;  ///< As `+A`, for which 0.3 is usual.
  bool alpha = false;                        ///< As `+UA`: where nothing is seen, the picture is transparent.
  Integrator integrator = Integrator::FromScene;
  std::optional<int> samples;  ///< Per pixel, for the path tracer.
  int threads = 0;             ///< 0 for one per core.
  /// Gets the share done, from 0 to 1. Calls come from any thread, but never two at once.
  std::function<void(double)> on_progress;
  const std::atomic<bool>* cancel = nullptr;  ///< Set it from any thread to end rendering.

  int antialias_method = 1;  ///< These five are `+AM`, `+R`, `+AG`, `+J` and `+Q`.
  int antialias_depth = 3;
  float antialias_gamma = 2.5F;
  float jitter = 1;
  int quality = 9;
  double antialias_confidence = 0.9;  ///< These two, `+AC` and `+SS`, serve method 3.
  int seed = 0;
  std::optional<Region> region;  ///< The rest of the picture stays black.
  bool light_sampling = true;    ///< Without it, paths find emitters and the sky by chance alone.
  bool denoise = false;
  ToneMap tone_map = ToneMap::Clip;
  float exposure = 0;               ///< In stops.
  std::optional<float> clamp;       ///< On the indirect light in a path, against fireflies.
  std::vector<std::string> passes;  ///< Any of "depth", "normal", "albedo" and "id".
  Device device = Device::Cpu;
  /// The path tracer then gives the picture so far. If there is none, `Error` is thrown.
  std::optional<double> time_limit_seconds;
};

/// Each counts only for the formats that have the choice.
struct FileOptions {
  std::optional<int> bits;  ///< 8 or 16 for PNG and PPM; 16 or 32 for EXR.
  bool grey = false;
  bool dither = false;
  std::optional<float> gamma;  ///< In place of sRGB's curve.
  int jpeg_quality = 95;
  std::string dither_method = "BN";  ///< As `Dither_Method` names it.
};

/// Four values to a pixel, top row first.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> srgb;  ///< As in a PNG file: sRGB, not multiplied by alpha.
  std::vector<float> linear;       ///< As in an EXR file: unclamped light, multiplied by alpha.

  /// By name. "depth" and "id" have one value to a pixel, and the others three.
  std::map<std::string, std::vector<float>> passes;
  std::vector<std::string> warnings;                ///< Of what was not rendered as written.
  std::shared_ptr<const struct Negative> negative;  ///< The render itself, from which files are made.

  /// The bytes of a PNG file of `srgb`.
  std::string png() const;
  /// The bytes that the program would write to a file with this extension, such as "jpg".
  std::string encode(const std::string& extension, const FileOptions& options = {}) const;
  /// Unless the file is EXR, passes go beside it as `NAME.PASS.exr`.
  /// An older file is replaced only once the new one is whole. Throws `Error`.
  void save(const std::filesystem::path& path, const FileOptions& options = {}) const;
};

/// A loaded scene, or the reasons why there is none. Copies share the scene, which never changes, so several
/// threads may render it at once.
class Scene {
 public:
  static Scene from_file(const std::filesystem::path& path, const LoadOptions& options = {});
  /// `name` appears in diagnostics, and its extension and folder count as a file's would. Without one it is
  /// `scene.sdl`, or `scene.json` if the text is JSON.
  static Scene from_text(std::string text, const LoadOptions& options = {},
                         const std::filesystem::path& name = {});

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
