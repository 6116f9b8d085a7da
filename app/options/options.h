#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "render/film/develop.h"
#include "render/passes.h"
#include "render/settings.h"

namespace sdl {

struct OutputOptions {
  bool on = true;
  std::string name;  ///< As given: empty, a file, a folder, or "-" for standard output.
  std::optional<ImageFile::Format> type;
  PictureFormat picture;
  EncodingOptions encoding;
  std::optional<int> compression;
  std::set<Pass> passes;
  double frames_per_second = 25;
};

struct AnimationOptions {
  std::optional<double> clock;
  std::optional<int> initial_frame;
  std::optional<int> final_frame;
  double initial_clock = 0;
  double final_clock = 1;
  std::optional<double> subset_start;  ///< Frame numbers, or fractions if below 1.
  std::optional<double> subset_end;
  int step = 1;
  bool cyclic = false;
};

/// Pixels counted from 1, or fractions of the picture if at most 1.
struct RegionOptions {
  double start_column = 0;
  double end_column = 1;
  double start_row = 0;
  double end_row = 1;
};

/// POV-Ray's kinds of message.
enum class Stream { Debug, Fatal, Render, Statistic, Warning, All };

struct StreamOptions {
  bool console = true;
  std::string file;
};

struct TextOptions {
  std::array<StreamOptions, 6> streams;
  bool append = false;
  bool warnings = true;
  bool progress = true;
  bool statistics = false;

  StreamOptions& operator[](Stream stream) { return streams[static_cast<int>(stream)]; }
  const StreamOptions& operator[](Stream stream) const { return streams[static_cast<int>(stream)]; }
};

/// Everything that the command line and INI files say.
struct Options {
  bool as_povray = false;  ///< The program was called by that name.

  std::filesystem::path scene;  ///< "-" for standard input.
  std::filesystem::path header;
  std::vector<std::filesystem::path> library_folders;
  std::vector<std::pair<std::string, std::string>> declares;
  std::optional<double> version;
  bool strict = false;
  bool check_only = false;
  bool language_server = false;
  bool format = false;
  std::vector<std::filesystem::path> files_to_format;

  RenderSettings render;
  RegionOptions region;
  bool jitter = true;
  bool denoise = false;
  std::filesystem::path radiosity_file = "object.rca";
  bool loads_radiosity = false;
  bool saves_radiosity = false;
  bool profile = false;
  AnimationOptions animation;
  OutputOptions output;
  TextOptions text;

  int threads = 0;  ///< 0 for one per core.
  std::optional<double> time_limit_seconds;
  std::optional<int> memory_limit_mib;
  bool sandbox = false;
  bool resume = false;
  bool keep_state = true;
  bool mpi = false;
  bool watch = false;
  int port = 0;  ///< Of the preview; 0 for any that is free.

  std::string create_ini;
  std::vector<std::filesystem::path> ini_files;  ///< Those that were read.
  std::vector<std::string> settings;             ///< Each one given so far, as a line of an INI file.
  std::vector<std::string> warnings;             ///< About the options themselves.
};

/// The files that the run reads whatever its scene says.
std::vector<std::filesystem::path> named_inputs(const Options& options);

}  // namespace sdl
