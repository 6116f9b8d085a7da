#include "app/options/command_line.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/options/ini.h"
#include "app/options/lookup.h"
#include "core/error.h"
#include "core/limits.h"
#include "io/files.h"
#include "io/mesh_file.h"
#include "io/picture_size.h"

namespace sdl {
namespace {

constexpr const char* usage = R"(Renders a scene in POV-Ray's language.

Usage: sdlrender [OPTION]... SCENE     (a .sdl, .pov or .json file, a model, or - for standard input)
)";

constexpr const char* footer = R"(
POV-Ray's switches (+W800 +H600 +A0.3 +UA +Q5 ...), Key=Value settings and INI files work too.
See 'man sdlrender'.
)";

/// Spells out the first choice of an option whose value may be left out, unless `next` is its value rather
/// than a file or another option.
std::string with_usual_value(const std::string& argument, const std::string* next) {
  if (next != nullptr && next->find_first_of("+-./=") == std::string::npos) return argument;
  for (const OptionRow& row : option_rows()) {
    const std::string_view value = row.long_option.value;
    if (value.starts_with('[') && row.long_option.name() == argument)
      return fmt::format("{}={}", argument, value.substr(1, value.find_first_of("|]") - 1));
  }
  return argument;
}

/// Parses the options that are our own.
class LongOptions {
 public:
  explicit LongOptions(Options& options) : options_(options) {
    for (const OptionRow& row : option_rows()) {
      if (!row.long_option.names.empty()) add(row);
    }
    parser_.add_flag_callback(
        "--version", [this] { version_ = true; }, "Print the version");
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
    if (version_)
      fmt::print("sdlrender {}{}\n", SDLRENDER_VERSION,
                 options_.as_povray ? ", standing in for POV-Ray 3.7" : "");
    return !version_;
  }

 private:
  void add(const OptionRow& row) {
    const std::string names(row.long_option.names);
    const std::string help(row.long_option.help);
    const auto apply = [this, &row](std::string_view text) {
      apply_row(options_, row, {row.long_option.name(), text});
    };
    if (row.long_option.value.empty()) {
      parser_.add_flag_callback(
          names, [apply] { apply("on"); }, help);
      return;
    }
    const auto apply_each = [apply](const CLI::results_t& values) {
      std::for_each(values.begin(), values.end(), apply);
      return true;
    };
    parser_.add_option(names, CLI::callback_t(apply_each), help)
        ->option_text(std::string(row.long_option.value))
        ->take_all();
  }

  Options& options_;
  CLI::App parser_;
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
  if (options.format) {
    if (options.files_to_format.empty()) throw InputError("--format needs a file, or - for standard input");
    if (options.language_server || options.watch || options.sandbox)
      throw InputError("--format cannot be combined with --lsp, --watch or --sandbox");
    return;
  }
  if (options.language_server) {
    if (!options.scene.empty()) throw InputError("--lsp takes no scene; the editor opens them");
    return;
  }
  if (options.scene.empty()) throw InputError("no scene is named (see --help)");
  options.scene = find_scene(options);
  // A turntable's last frame must not repeat its first.
  if (is_mesh_file(options.scene)) options.animation.cyclic = true;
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

  OutputOptions& output = options.output;
  output.picture.alpha = render.alpha;
  if (output.type ? output.type != ImageFile::Format::Exr : !has_extension(output.name, ".exr"))
    output.encoding.exr_floats = false;
}

}  // namespace

bool read_command_line(std::span<const std::string> arguments, Options& options) {
  options.as_povray = std::filesystem::path(arguments[0]).filename().string().starts_with("povray");
  // It governs INI files, which are read before our own options.
  options.sandbox = std::find(arguments.begin(), arguments.end(), "--sandbox") != arguments.end();
  if (options.as_povray && !options.sandbox) apply_default_ini(options);

  const bool formats = std::find(arguments.begin(), arguments.end(), "--format") != arguments.end();
  LongOptions long_options(options);
  std::vector<std::string> ours;
  std::string named_scene;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const std::string argument =
        with_usual_value(in_our_words(arguments[i]), i + 1 < arguments.size() ? &arguments[i + 1] : nullptr);
    const std::size_t claimed = long_options.claim(argument);
    if (claimed == 0 && formats) options.files_to_format.emplace_back(argument);
    if (claimed == 0 && !formats && !argument.empty()) apply_povray_argument(options, argument, named_scene);
    if (claimed > 0) ours.push_back(argument);
    if (claimed > 1 && ++i < arguments.size()) ours.push_back(arguments[i]);
  }
  if (!long_options.parse(ours)) return false;
  settle(options);
  return true;
}

}  // namespace sdl
