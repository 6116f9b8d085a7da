#include "app/options/command_line.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/options/ini.h"
#include "app/options/table.h"
#include "core/error.h"
#include "core/limits.h"
#include "io/picture_size.h"

namespace sdl {
namespace {

constexpr const char* usage = R"(Renders a scene in POV-Ray's language.

Usage: sdlrender [OPTION]... SCENE     (a .sdl, .pov or .json file, or - for standard input)
)";

constexpr const char* footer = R"(
POV-Ray's switches (+W800 +H600 +A0.3 +UA +Q5 ...), Key=Value settings and INI files work too.
See 'man sdlrender'.
)";

std::optional<ToneMap> tone_map_named(std::string_view name) {
  if (name == "aces") return ToneMap::Aces;
  if (name == "reinhard") return ToneMap::Reinhard;
  return name == "clip" ? std::optional(ToneMap::Clip) : std::nullopt;
}

/// Whether the argument after `--tonemap` is its value, rather than a file or another option.
bool is_plain_word(const std::string& argument) {
  return argument.find_first_of("+-./=") == std::string::npos;
}

/// The options that are our own. Most are other names for an INI key.
class LongOptions {
 public:
  explicit LongOptions(Options& options) : options_(options) {
    add_key("-o,--output", "FILE", "Output_File_Name",
            "A picture, a film (.mp4, .gif), a folder, or - for standard output");
    add_value("--size", "WxH", "The picture's size in pixels (800x600)",
              [this](const std::string& size) { set_size(size); });
    add_key("-L,--library", "FOLDER", "Library_Path", "Another place to look for included files");
    add_key("--declare", "NAME=VALUE", "Declare", "Declare a name before the scene is read");
    add_value("--integrator", "path|classic", "Override the scene's way of shading",
              [this](const std::string& name) {
                if (name != "path" && name != "classic")
                  throw InputError("--integrator needs 'path' or 'classic'");
                options_.render.integrator = name == "path" ? Integrator::Path : Integrator::Classic;
              });
    add_number("--samples", "N", "Paths per pixel, for the path tracer", options.render.samples, 1,
               limits::path_samples);
    add_value("--tonemap", "[aces|reinhard|clip]",
              "Fit bright light into the picture, where it is not EXR or HDR",
              [this](const std::string& name) { set_tone_map(name); });
    add_flag("--denoise", "Remove noise with Intel Open Image Denoise", options.denoise);
    parser_.add_flag_callback(
        "--no-light-sampling", [&options] { options.render.light_sampling = false; },
        "Let paths find emitters and the sky by chance alone");
    add_value("--frames", "N", "Render frames 1 to N, as clock goes from 0 to 1",
              [this](const std::string& count) {
                number_between("--frames", count, 1, limits::frame_number);
                apply_key(options_, "Initial_Frame", "1");
                apply_key(options_, "Final_Frame", count);
              });
    add_number("--fps", "N", "Frames per second of a film (25)", options.output.frames_per_second, 0.01,
               1000.0);
    add_flag("--continue", "Resume an interrupted picture or animation", options.resume);
    add_value("--threads", "N", "How many threads to use (one per core)", [this](const std::string& count) {
      number_between("--threads", count, 1, limits::threads);
      apply_key(options_, "Work_Threads", count);
    });
    add_flag("--mpi", "Share the work between MPI ranks (automatic if mpirun starts sdlrender itself)",
             options.mpi);
    add_number("--time-limit", "SECONDS", "Stop after this long", options.time_limit_seconds, 0.001, 1e8);
    add_number("--memory-limit", "MIB", "Stop rather than use more memory", options.memory_limit_mib, 16,
               1 << 30);
    parser_.add_flag("--sandbox")->description("Confine a stranger's scene: its files, time and memory");
    add_flag("--watch", "Show the scene in a browser, and render it again at each save", options.watch);
    add_number("--port", "N", "The port for --watch (any free one)", options.port, 0, 65535);
    add_flag("--check", "Read the scene, and render nothing", options.check_only);
    add_flag("--lsp", "Serve an editor, by the Language Server Protocol", options.language_server);
    add_flag("--strict", "Make warnings errors", options.strict);
    add_flag("--stats", "Print counts, times and memory", options.text.statistics);
    add_flag("--quiet", "Print errors only", quiet_);
    add_flag("--version", "Print the version", version_);
  }

  /// How many of the arguments from this one on belong to us, and not to POV-Ray's syntax.
  std::size_t claim(const std::string& argument) const {
    if (!argument.starts_with('-')) return 0;
    if (argument.starts_with("--sandbox=")) throw InputError("--sandbox takes no value");
    const CLI::Option* const option = parser_.get_option_no_throw(argument);
    if (option != nullptr) return option->get_items_expected_max() > 0 ? 2 : 1;
    return argument.starts_with("--") ? 1 : 0;
  }

  /// Returns false if it has printed help or the version.
  bool parse(const std::vector<std::string>& arguments) {
    try {
      parser_.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
      CLI::Formatter formatter;
      formatter.column_width(30);
      fmt::print("{}{}{}", usage, formatter.make_groups(&parser_, CLI::AppFormatMode::Normal), footer);
      return false;
    } catch (const CLI::ParseError& error) {
      throw InputError(fmt::format("{} (see --help)", error.what()));
    }
    if (quiet_) {
      apply_key(options_, "All_Console", "off");
      apply_key(options_, "Fatal_Console", "on");
      apply_key(options_, "Verbose", "off");
    }
    if (version_)
      fmt::print("sdlrender {}{}\n", SDLRENDER_VERSION,
                 options_.as_povray ? ", standing in for POV-Ray 3.7" : "");
    return !version_;
  }

 private:
  void add_flag(const char* names, const char* help, bool& flag) {
    parser_.add_flag_callback(
        names, [&flag] { flag = true; }, help);
  }

  void add_value(const char* names, const char* value, const char* help,
                 const std::function<void(const std::string&)>& apply) {
    const auto apply_each = [apply](const CLI::results_t& values) {
      std::for_each(values.begin(), values.end(), apply);
      return true;
    };
    parser_.add_option(names, CLI::callback_t(apply_each), help)->option_text(value)->take_all();
  }

  void add_key(const char* names, const char* value, const char* key, const char* help) {
    add_value(names, value, help, [this, key](const std::string& text) { apply_key(options_, key, text); });
  }

  template <class Target, class Number>
  void add_number(const char* names, const char* value, const char* help, Target& target, Number least,
                  Number most) {
    add_value(names, value, help, [=, &target](const std::string& text) {
      target = static_cast<Number>(number_between(names, text, least, most));
    });
  }

  void set_size(std::string_view size) {
    const std::size_t cross = size.find_first_of("xX");
    if (cross == std::string_view::npos)
      throw InputError(fmt::format("--size needs WIDTHxHEIGHT, found '{}'", size));
    apply_key(options_, "Width", size.substr(0, cross));
    apply_key(options_, "Height", size.substr(cross + 1));
  }

  void set_tone_map(std::string_view name) {
    const std::optional<ToneMap> tone_map = tone_map_named(name);
    if (!tone_map)
      throw InputError(fmt::format("--tonemap needs 'aces', 'reinhard' or 'clip', found '{}'", name));
    options_.output.picture.tone_map = *tone_map;
  }

  Options& options_;
  CLI::App parser_;
  bool quiet_ = false;
  bool version_ = false;
};

/// POV-Ray's ways to ask for help or the version.
std::string in_our_words(const std::string& argument) {
  if (argument == "-?" || argument == "+?" || argument == "-help" || same_letters(argument, "+H"))
    return "--help";
  return argument == "-version" ? "--version" : argument;
}

/// A scene may replace that of an INI file. Two on the command line are more likely `*.pov`, meant for both.
void apply_povray_argument(Options& options, const std::string& argument, std::string& named_scene) {
  apply_argument(options, argument);
  if (options.scene != argument) return;
  if (!named_scene.empty() && named_scene != argument) {
    options.warnings.push_back(
        fmt::format("'{}' is left out: a run renders only the last scene named", named_scene));
  }
  named_scene = argument;
}

PixelRect region_of(const RegionOptions& region, int width, int height) {
  // Fractions are floats, as in POV-Ray: 0.3 of 10 rows is 3.
  const auto scaled = [](double fraction, int size) {
    return static_cast<int>(static_cast<float>(fraction * size));
  };
  const auto start = [&](double value, int size) {
    return value < 1 ? scaled(value, size) : static_cast<int>(value) - 1;
  };
  const auto end = [&](double value, int size) {
    return value <= 1 ? scaled(value, size) : std::min(static_cast<int>(value), size);
  };
  return {start(region.start_column, width), start(region.start_row, height), end(region.end_column, width),
          end(region.end_row, height)};
}

void settle_sandbox(Options& options) {
  if (options.watch) throw InputError("--sandbox cannot be combined with --watch, which saves edits");
  const bool keeps_logs = std::any_of(options.text.streams.begin(), options.text.streams.end(),
                                      [](const StreamOptions& stream) { return !stream.file.empty(); });
  if (keeps_logs || options.resume || (!options.create_ini.empty() && to_bool(options.create_ini) != false)) {
    throw InputError("--sandbox writes only the picture: no log, INI file or state for --continue");
  }
  options.keep_state = false;
  if (!options.time_limit_seconds) options.time_limit_seconds = limits::sandbox_seconds;
  if (!options.memory_limit_mib) options.memory_limit_mib = limits::sandbox_mebibytes;
}

/// Works out what depends on more than one option.
void settle(Options& options) {
  if (options.language_server) {
    if (!options.scene.empty()) throw InputError("--lsp takes no scene; the editor opens them");
    return;
  }
  if (options.scene.empty()) throw InputError("no scene is named (see --help)");
  options.scene = find_scene(options);
  if (options.sandbox) settle_sandbox(options);
  if (options.watch && (options.check_only || options.mpi))
    throw InputError("--watch cannot be combined with --check or --mpi");
  if (options.port != 0 && !options.watch) throw InputError("--port needs --watch");

  RenderSettings& render = options.render;
  check_picture_size(render.width, render.height);
  const PixelRect region = region_of(options.region, render.width, render.height);
  if (region.width() < 1 || region.height() < 1)
    throw InputError("the start and end rows and columns enclose no pixel");
  if (region.width() < render.width || region.height() < render.height) render.region = region;
  if (!options.jitter) render.antialiasing.jitter = 0;

  PictureFormat& picture = options.output.picture;
  picture.alpha = render.alpha;
  if (picture.grey) picture.bits = 16;
}

}  // namespace

bool read_command_line(std::span<const std::string> arguments, Options& options) {
  options.as_povray = std::filesystem::path(arguments[0]).filename().string().starts_with("povray");
  // It governs INI files, which are read before our own options.
  options.sandbox = std::find(arguments.begin(), arguments.end(), "--sandbox") != arguments.end();
  if (options.as_povray && !options.sandbox) apply_default_ini(options);

  LongOptions long_options(options);
  std::vector<std::string> ours;
  std::string named_scene;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    std::string argument = in_our_words(arguments[i]);
    if (argument == "--tonemap" && !(i + 1 < arguments.size() && is_plain_word(arguments[i + 1])))
      argument += "=aces";
    const std::size_t claimed = long_options.claim(argument);
    if (claimed == 0 && !argument.empty()) apply_povray_argument(options, argument, named_scene);
    if (claimed > 0) ours.push_back(argument);
    if (claimed > 1 && ++i < arguments.size()) ours.push_back(arguments[i]);
  }
  if (!long_options.parse(ours)) return false;
  settle(options);
  return true;
}

}  // namespace sdl
